"""No mark differs from the one that its student earned unless a notice names them or their file."""

import csv
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from handing_in import course, hand_in, moodle, zipped
from sampling import seeds

from blackjack.classroom.marks import write_marks
from blackjack.exercises.answers.attempts import Attempt
from blackjack.exercises.answers.file import stamp, write_attempts
from blackjack.exercises.catalogue import find

NAMES = ["Ada", "Ada King", "King Ada", "Hùng", "Hưng", "रीना", "रानी", "Li", "Li Li", "Bo"]
ANSWERS = {number: str(find(number).variant(0).answer) for number in ["4.1", "4.2", "4.3"]}


@dataclass
class Person:
    key: str  # In every path of theirs, and in nobody else's.
    identifier: str
    rows: list = field(default_factory=list)
    earned: set = field(default_factory=set)
    downloads: list = field(default_factory=list)
    name: str = ""
    is_plain: bool = True  # They copied nothing, were not copied, and no file of theirs was cut.

    def add(self, random, question, answer, **details):
        # Every clock is wrong, except that a corrected name comes after the one that it corrects.
        hours = 100 + len(self.rows) if question == "name" else random.uniform(0, 99)
        time = stamp(datetime(2026, 1, 5, tzinfo=UTC) + timedelta(hours=hours + random.random()))
        turn = 1 + sum(row.question == question for row in self.rows)
        given = {"time": time, "turn": turn, "student": self.identifier, "language": "en"}
        self.rows.append(Attempt(question=question, answer=answer, **given, **details))

    def sign(self, random):
        self.name = random.choice(NAMES)
        self.add(random, "name", self.name)


def random_class(random):
    people = []
    for n in range(random.randint(2, 7)):
        person = Person(str(7001 + n), f"s{n}")
        if people and random.random() < 0.15:
            source = random.choice(people)
            person.rows, person.identifier = [*random.choice(source.downloads)], source.identifier
            person.is_plain = source.is_plain = False
        person.sign(random)
        for _ in range(random.randint(1, 3)):
            for number in random.choices([*ANSWERS], k=random.randint(1, 3)):
                is_right, opened = random.random() < 0.5, random.random() < 0.2
                answer = ANSWERS[number] if is_right else "0.987"
                person.add(random, f"exercise {number}", answer, solution=opened)
                person.earned |= {number} if is_right and not opened else set()
            if random.random() < 0.2:
                person.sign(random)
            person.downloads.append([*person.rows])
        people.append(person)
    return people


def files_of(person, layout, random):
    if layout == "hub":
        first = replace(person.rows[0], student="")
        files = course(f"{person.key}/lessons", [first, *person.rows])
    else:
        start = {"plain": f"{person.key}-", "moodle": f"{moodle(person.key)}/"}.get(layout)
        start = start or f"someone_{person.key}_500_"
        files = {f"{start}{n}.csv": write_attempts(d) for n, d in enumerate(person.downloads)}
    for name, data in files.items():
        if name.endswith(".csv") and random.random() < 0.12:
            files[name], person.is_plain = data[: random.randrange(len(data) - 2)], False
    return files


@pytest.mark.parametrize("layout", ["plain", "moodle", "canvas", "hub"])
@seeds(10, 25)
def test_no_mark_changes_without_a_notice(tmp_path, monkeypatch, layout, seed):
    monkeypatch.chdir(tmp_path)
    random = Random(f"{layout} {seed}")
    people = random_class(random)
    files = {k: v for person in people for k, v in files_of(person, layout, random).items()}
    last = Person("7000", "s99")
    last.sign(random)
    hand_in(tmp_path, {"in.zip": zipped(files | {"7000.csv": write_attempts(last.rows)})})
    marked = write_marks("in.zip", lessons=[*ANSWERS])
    table = csv.DictReader(marked[0].read_text("utf-8-sig").splitlines())
    rows = [(r["name"], r["account"], {n for n in ANSWERS if r[n] == "1"}) for r in table]
    told = " ".join([*marked.notices, *marked.refused])
    for person in sorted([*people, last], key=lambda person: not person.is_plain):
        account = "" if layout == "plain" or person is last else person.key
        truth = person.name, account, person.earned
        if truth in rows:
            rows.remove(truth)
        else:
            assert not person.is_plain and person.key in told
    assert not rows or not all(person.is_plain for person in people)
