"""This module covers bad input: every problem at once, each with its file and line."""

from collections.abc import Iterable

import attrs

MAX_PROBLEMS = 100


@attrs.frozen(order=True)
class Problem:
    file: str
    line: int  # 0 when it concerns no one line
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message


class InputError(ValueError):
    """This is a file, name or option that cannot be used. `problems` lists every fault found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(set(problems)))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(message: str, file: str = "", line: int = 0) -> InputError:
    return InputError([Problem(file, line, message)])


@attrs.define
class Problems:
    """This collects faults, which stop the job, and warnings, which do not."""

    faults: list[Problem] = attrs.Factory(list)
    warnings: list[Problem] = attrs.Factory(list)
    is_of_a_part: bool = False  # of a sound scenario, such as a side knows, which need not make sense by itself

    def add(self, problem: Problem) -> None:
        self.faults.append(problem)
        if len(self.faults) >= MAX_PROBLEMS:
            last = f"stopped reading after {MAX_PROBLEMS} problems; is this the right kind of file?"
            raise InputError([*self.faults, Problem(problem.file, 0, last)])

    def raise_any(self) -> None:
        if self.faults:
            raise InputError(self.faults)
