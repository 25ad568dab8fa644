"""A program's manual page, in roff."""

from itertools import groupby

from help_text import Argument, Command


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + text if text.startswith(".") else text


def entry(argument: Argument) -> list[str]:
    names = ", ".join(rf"\fB{escape(name)}\fR" for name in argument.names)
    value = rf"\fI{escape(argument.value)}\fR" if argument.value else ""
    term = " ".join(filter(None, [names, value, "..." * argument.repeats]))
    return [".TP", term, escape(argument.description)]


def verbatim(lines: list[str]) -> list[str]:
    return [".PP", ".nf", *map(escape, lines), ".fi"] if lines else []


def man_page(program: Command, version: str, others: list[str]) -> str:
    name = escape(program.name)
    lines = [f'.TH {name.upper()} 1 "" "Kinema {version}" "User Commands"', ".ad l"]
    lines += [".SH NAME", rf"{name} \- {escape(program.summary[0].lower() + program.summary[1:])}"]
    lines += [".SH SYNOPSIS", f".B {name}", escape(program.usage)]
    lines += [".SH DESCRIPTION", escape(program.summary + "."), *map(escape, program.notes)]
    for group, flags in groupby(program.flags, lambda flag: flag.group):
        lines.append(f".SH {group.upper()}")
        lines += [line for flag in flags for line in entry(flag)]
    if program.commands:
        lines.append(".SH COMMANDS")
    shared = {flag.names for flag in program.flags}
    for command in program.commands:
        lines += [f".SS {name} {escape(f'{command.name} {command.usage}')}"]
        lines += [escape(command.summary + "."), *map(escape, command.notes)]
        own = [flag for flag in command.flags if flag.names not in shared]
        lines += [line for argument in command.positionals + own for line in entry(argument)]
        lines += verbatim(command.examples)
    if program.examples:
        lines += [".SH EXAMPLES", *verbatim(program.examples)]
    lines += [".SH SEE ALSO", *(f".BR {escape(other)} (1)," for other in others)]
    lines += [rf"\fB{name} \-\-help\fR for the defaults, and the manual in"]
    lines += [".IR share/doc/kinema/docs ."]
    return "\n".join(lines) + "\n"
