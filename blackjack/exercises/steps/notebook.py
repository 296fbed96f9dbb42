"""What a project's notebook calls."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from traceback import walk_tb
from types import FunctionType
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ... import kernel
from ...display import html, pieces
from ...errors import BlackjackError, quoted
from ...i18n import _
from ..answers.answers import Answers
from ..described import description
from ..marking import Feedback
from ..setting import class_setting
from ..text import as_html, code
from .inspecting import code_of, source_of, used_by
from .judging import judge
from .running import helped, traced
from .step import Function, Step, find_step, projects, steps_of

if TYPE_CHECKING:  # Loaded when first shown, so that checking needs no widgets.
    from ..answers.step_boxes import MySteps


class Progress:
    """What this kernel has seen of each step, by its number."""

    def __init__(self) -> None:
        self.passed: dict[str, Function] = {}
        self.failing: dict[str, object] = {}
        self.borrowed: dict[str, Function] = {}
        self.lent: set[str] = set()  # Those whose borrowed version ran since their check began.
        self.tries: dict[str, set[object]] = defaultdict(set)


@dataclass(frozen=True, repr=False)
class StepFeedback(Feedback):
    """The verdict on a step, with help folded beneath it."""

    folds: tuple[tuple[str, str], ...] = ()
    number: str = ""
    solution: str = ""  # One that is not folded, but waits for a button.

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, Any], dict[str, Any]]:
        answers = kernel.current.the(Answers)
        if self.verdict == "unanswered" or (answers.is_open and not self.solution):
            shown = {"text/plain": repr(self), "text/html": self._repr_html_()}
            if trouble := answers.trouble():
                shown["text/html"] += str(pieces.alert(trouble))
            return shown, description("step", number=self.number)
        from ..answers.step_boxes import StepBox

        box = StepBox(self.number, repr(self), self._repr_html_(), self.solution, answers)
        return box._repr_mimebundle_(**options)

    def _repr_html_(self) -> str:
        folds = (pieces.folded(label, as_html(text)) for label, text in self.folds)
        return str(html.div("max-width:750px", Markup(super()._repr_html_()), folds))


def check_step(number: str, function: Function) -> Feedback:
    """Check a step of a project, such as "solver.1", against the package on many cases."""
    step, progress = find_step(number), kernel.current.the(Progress)
    progress.passed.pop(step.number, None)
    progress.failing.pop(step.number, None)
    progress.lent.discard(step.number)
    message = _("{name} is borrowed from the package. You can go on, and come back later.")
    borrowed = Feedback("right", message.format(name=step.name))
    if step.number in progress.borrowed and function is progress.borrowed[step.number]:
        feedback = borrowed
    else:
        progress.borrowed.pop(step.number, None)
        feedback = judge(step, function)
        if feedback and step.number in progress.lent:  # It only passed the question on.
            feedback, progress.borrowed[step.number] = borrowed, function
        if feedback.verdict != "unanswered" and (written := code_of(function)):
            progress.tries[step.number].add(written.replace(co_firstlineno=1, co_linetable=b""))
        if feedback.verdict != "unanswered" and not feedback:
            feedback = _with_earlier_faults(feedback, function, progress)
            progress.failing[step.number] = function
    if feedback:
        progress.passed[step.number] = helped(step, function)
    if feedback.verdict != "unanswered":
        result = "borrowed" if feedback is borrowed else "right" if feedback else "wrong"
        kernel.current.the(Answers).keep_step(step.number, _code(step, function, result), result)
    folds, solution = _help(step, progress)
    return StepFeedback(feedback.verdict, feedback.message, folds, step.number, solution)


def borrow_step(number: str) -> Function:
    """The package's version of a step's function, for a student who is stuck and would go on."""
    step, progress = find_step(number), kernel.current.the(Progress)

    def borrowed(*arguments: Any, **named: Any) -> Any:
        progress.lent.add(step.number)
        later = [named.pop(name) for name in step.parameters[len(arguments) :] if name in named]
        if any(map(callable, [*arguments, *later])):  # The student's code, which may never end.
            return step.right(*arguments, *later, **named)
        # The package's work is not counted against the student's function that asks for it.
        return traced(None, lambda: step.right(*arguments, *later, **named))

    if step.number not in progress.borrowed:
        keep = kernel.current.the(Answers).keep_step
        traced(None, keep, step.number, _borrowing(step), "borrowed")
    progress.borrowed[step.number] = progress.passed[step.number] = borrowed
    return borrowed


def my_steps(project: str) -> "MySteps":
    """Show which steps of a project, such as "solver", are passed, borrowed or failing."""
    from ..answers.step_boxes import MySteps

    if project not in projects():
        message = _("There is no project {value}. Choose from: {choices}.")
        raise BlackjackError(message.format(value=quoted(project), choices=", ".join(projects())))
    names = {step.number: step.name for step in steps_of(project)}
    return MySteps(names, kernel.current.the(Answers))


def passed(*numbers: str) -> bool:
    """Whether these steps passed their latest check. If not, say which one the cell waits for."""
    for step in [find_step(number) for number in numbers]:
        if step.number not in kernel.current.the(Progress).passed:
            message = _("Run this cell again once step {number}, {name}, has passed.")
            _advise(message.format(number=step.number.partition(".")[2], name=step.name))
            return False
    return True


def ready_made(project: str, *steps: int) -> Callable[[Function], Any]:
    """Run the function below at once, if these steps have passed, apart from the student's names.

    It sees the notebook's imports, those steps, and what other ready-made cells made `global`.
    The student can use such a global too, but a name of their own is never overwritten.
    """
    numbers = [f"{project}.{step}" for step in steps]

    def run(cell: Function) -> Any:
        theirs = cell.__globals__
        ours = theirs.setdefault("__ready_made__", dict(theirs))
        if passed(*numbers):
            ours |= {find_step(n).name: kernel.current.the(Progress).passed[n] for n in numbers}
            before = dict(ours)
            try:
                FunctionType(cell.__code__, ours)()
            except NameError as error:
                if list(walk_tb(error.__traceback__))[-1][0].f_globals is not ours:
                    raise
                message = _(
                    "This cell does not know {name}. It sees only your steps and the ready-made "
                    "cells above: run those again."
                )
                _advise(message.format(name=error.name))
            for name, value in ours.items():
                is_free = name not in theirs or (name in before and theirs[name] is before[name])
                if is_free and value is not before.get(name):
                    theirs[name] = value
        return theirs.get(cell.__name__)

    return run


def _advise(text: str) -> None:
    """Say what to run, in a form that a printed project leaves out."""
    if kernel.current.is_notebook():
        note = html.div("font-style:italic", text, class_=pieces.SCREEN_ONLY)
        kernel.shell().display_pub.publish({"text/plain": text, "text/html": str(note)}, {})
    else:
        print(text)


def _with_earlier_faults(feedback: Feedback, function: Function, progress: Progress) -> Feedback:
    """A fault in an earlier step would be blamed on this one."""
    for name, used in used_by(function).items() if callable(function) else ():
        if used is not function and any(used is failing for failing in progress.failing.values()):
            message = _("This step rests on {name}, which has not passed its check. Mend it first.")
            return Feedback("earlier step", message.format(name=name))
    return feedback


def _borrowing(step: Step) -> str:
    return f'{step.name} = exercises.borrow_step("{step.number}")'


def _code(step: Step, function: Function, result: str) -> str:
    """What the teacher reads. The other steps have rows of their own."""
    if result == "borrowed":
        return _borrowing(step)
    progress = kernel.current.the(Progress)
    others = {find_step(number).name for number in (*progress.passed, *progress.failing)}
    return source_of(function, without=others) or f"{step.name} = ..."


def _help(step: Step, progress: Progress) -> tuple[tuple[tuple[str, str], ...], str]:
    """The hints, the solution if the teacher allows it, and the way round.

    In a notebook, a solution that could still help comes apart, so that opening it is recorded.
    """
    solutions, apart = class_setting().solutions, ""
    tries, has_passed = len(progress.tries[step.number]), step.number in progress.passed
    is_own = has_passed and step.number not in progress.borrowed
    is_earned = is_own or tries >= 2
    folds = [
        (_("Hint {number}").format(number=count), _(hint))
        for count, hint in enumerate(() if is_own else step.hints, 1)
    ]
    # A blank step shows none, or every saved notebook would hold it, whatever the teacher sets.
    if solutions != "never" and (has_passed or tries) and (solutions == "always" or is_earned):
        solution = code(*step.code.splitlines())
        if is_own or not kernel.current.is_notebook():
            folds.append((_("Solution"), solution))
        else:
            apart = solution
    elif solutions == "always" or not (tries or has_passed):
        folds.append((_("Solution"), _("Try first. Your teacher sets when the solution opens.")))
    elif solutions != "never":
        later = _("The solution opens after two different tries, or a right answer.")
        folds.append((_("Solution"), later))
    if not has_passed:
        advice = _("Put this line just above the check, to go on with the package's version:")
        folds.append((_("Stuck?"), f"{advice}\n{code(_borrowing(step))}"))
    return tuple(folds), apart
