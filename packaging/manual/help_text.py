"""Reads a program's commands and flags from its --help, so that nothing lists them twice."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

# The help's first column: -o,--output OUT=default ... REQUIRED Excludes: --time
FLAG = re.compile(
    r"(?P<names>-[^ ]+)(?: (?!REQUIRED|Needs:|Excludes:)(?P<value>[^ ]+)(?P<repeats> \.\.\.)?)?"
)
CHOICES = re.compile(r"([a-z][\w-]*(?:, [a-z][\w-]*)* or [a-z][\w-]*)(?:;.*)?")


@dataclass(frozen=True)
class Argument:
    """A flag, or without names a positional argument."""

    names: tuple[str, ...]
    # What the help calls its value, such as FILE; empty for a switch.
    value: str
    description: str
    repeats: bool = False
    group: str = ""

    @property
    def choices(self) -> list[str]:
        """The words of a description such as `draft, good or best; default good`."""
        listed = CHOICES.fullmatch(self.description)
        return re.split(", | or ", listed[1]) if listed and self.value else []

    @property
    def kind(self) -> str:
        """What completes its value: switch, choice, folder, file, session, either or text."""
        if not self.value:
            return "switch"
        if self.choices:
            return "choice"
        forms = self.value.split("|")
        if "DIR" in forms:
            return "folder"
        is_file = "FILE" in forms or "OUT" in forms
        if "SESSION" in forms and not self.names:
            return "either" if is_file else "session"
        return "file" if is_file else "text"


@dataclass
class Command:
    name: str
    summary: str
    usage: str = ""
    positionals: list[Argument] = field(default_factory=list)
    flags: list[Argument] = field(default_factory=list)
    commands: list["Command"] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)

    def flags_with(self, program: "Command") -> list[Argument]:
        """Its own, and the program's, which a command takes without showing them."""
        taken = {name for flag in self.flags for name in flag.names} | {"--version"}
        return self.flags + [flag for flag in program.flags if taken.isdisjoint(flag.names)]


def parse_flag(term: str, description: str, group: str) -> Argument:
    flag = FLAG.match(term)
    if not flag:
        raise ValueError(f"cannot read {term!r} as a flag")
    # Defaults are left out, as some depend on the machine. FIELD=VALUE holds none.
    value = re.sub(r"=(?![A-Z]+$).*", "", flag["value"] or "")
    names = tuple(flag["names"].split(","))
    return Argument(names, value, description, bool(flag["repeats"]), group)


def parse(name: str, text: str) -> Command:
    body, _, examples = text.partition("\nExamples:\n")
    # A long first column pushes its description to the next line.
    summary, *lines = re.sub(r"\n {8,}", "  ", body).splitlines()
    command = Command(name, summary.rstrip("."), examples=examples.rstrip().splitlines())
    heading = ""
    for line in filter(str.strip, lines):
        term, _, description = (part.strip() for part in line.strip().partition("  "))
        if line.startswith("Usage: "):
            command.usage = line[line.index(" [") + 1 :]
        elif not line.startswith(" ") and line.endswith(":"):
            heading = line[:-1]
        elif not line.startswith(" "):
            command.notes.append(line)
        elif heading == "Commands":
            command.commands.append(Command(term, description))
        elif heading == "Positionals":
            command.positionals.append(Argument((), term.split()[0], description))
        else:
            command.flags.append(parse_flag(term, description, heading))
    if not command.flags or not command.usage:
        raise ValueError(f"the help of {name} is not laid out as expected")
    return command


def read(path: Path) -> Command:
    def help_of(*words: str) -> str:
        return subprocess.check_output([path, *words, "--help"], text=True)

    program = parse(path.name, help_of())
    program.commands = [parse(command.name, help_of(command.name)) for command in program.commands]
    return program
