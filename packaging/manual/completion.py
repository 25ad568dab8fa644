"""Completion scripts for bash, zsh and fish."""

import re
import shlex
from pathlib import Path

from help_text import Argument, Command

SESSION_NAMES = r"""sed -n 's/^{"name": *"\([^"\\]*\)".*/\1/p'"""


def identifier(program: Command) -> str:
    return program.name.replace("-", "_")


def bash_entries(command: Command, flags: list[Argument]) -> list[str]:
    keyed = [(name, flag) for flag in flags for name in flag.names]
    keyed += [(str(place), argument) for place, argument in enumerate(command.positionals)]
    entries = [f"[{key}]={shlex.quote(' '.join([arg.kind, *arg.choices]))}" for key, arg in keyed]
    if command.commands:
        entries.append(f"[0]='command {' '.join(each.name for each in command.commands)}'")
    return entries


def bash(program: Command) -> str:
    cases = [(command.name, command, command.flags_with(program)) for command in program.commands]
    table = "\n".join(
        f"    {name}) takes=({' '.join(bash_entries(command, flags))}) ;;"
        for name, command, flags in [*cases, ("''", program, program.flags)]
    )
    script = Path(__file__).with_name("completion.bash").read_text()
    return (
        script.replace("    # TABLE", table)
        .replace("_PROGRAM", f"_{identifier(program)}")
        .replace("PROGRAM", program.name)
        .replace("SESSION_NAMES", SESSION_NAMES)
    )


def zsh_value(argument: Argument) -> str:
    action = {
        "choice": f"({' '.join(argument.choices)})",
        "folder": "_files -/",
        "file": "_files",
        "session": "_kinema_sessions",
        "either": "_alternative files:file:_files sessions:session:_kinema_sessions",
    }.get(argument.kind, " ")
    label = argument.value.replace(":", r"\:")
    return f":{label}:{action}"


def zsh_arguments(command: Command, flags: list[Argument]) -> str:
    specs = []
    for flag in flags:
        description = re.sub(r"([][\\])", r"\\\1", flag.description)
        for name in flag.names:
            joint = "" if not flag.value else "=" if name.startswith("--") else "+"
            value = zsh_value(flag) if flag.value else ""
            specs.append(f"{'*' * flag.repeats}{name}{joint}[{description}]{value}")
    specs += map(zsh_value, command.positionals)
    if command.commands:
        # -A leaves the flags that follow a command to that command.
        specs = ["-A", "-*", *specs, ": :->command", "*:: :->arguments"]
    return " \\\n    ".join(["_arguments", *map(shlex.quote, specs)])


def zsh(program: Command) -> str:
    if not program.commands:
        return f"#compdef {program.name}\n\n{zsh_arguments(program, program.flags)}\n"
    names = "\n".join(
        f"  {shlex.quote(f'{command.name}:{command.summary}')}" for command in program.commands
    )
    cases = "\n".join(
        f"  {command.name}) {zsh_arguments(command, command.flags_with(program))} ;;"
        for command in program.commands
    )
    return f"""#compdef {program.name}

_kinema_sessions() {{
  local server=${{opt_args[--server]:-$outer_server}}
  compadd "$@" -- ${{(f)"$(timeout 2 $program list --json ${{server:+--server=${{(Q)server}}}} \\
    2>/dev/null | {SESSION_NAMES})"}}
}}

local context state state_descr line program=$words[1]
local -A opt_args
local -a commands=(
{names}
)
{zsh_arguments(program, program.flags)} && return
local outer_server=$opt_args[--server]

[[ $state == command ]] && {{ _describe command commands; return }}
case $words[1] in
{cases}
esac
"""


def fish_quote(text: str) -> str:
    return "'" + re.sub(r"(['\\])", r"\\\1", text) + "'"


def fish_value(argument: Argument) -> str:
    return {
        "choice": f"-a '{' '.join(argument.choices)}'",
        "folder": "-a '(__fish_complete_directories)'",
        "file": "-F",
        "session": "-a '(__kinema_sessions)'",
        "either": "-F -a '(__kinema_sessions)'",
    }.get(argument.kind, "")


def fish_flag(flag: Argument) -> str:
    names = [f"-l {name[2:]}" if name.startswith("--") else f"-s {name[1:]}" for name in flag.names]
    takes = "" if not flag.value else "-r" if flag.kind == "file" else "-x"
    return " ".join(
        filter(None, [*names, takes, fish_value(flag), "-d", fish_quote(flag.description)])
    )


def fish(program: Command) -> str:
    start = f"complete -c {program.name}"
    lines = [f"{start} -f"]
    if not program.commands:
        lines += [f"{start} {fish_flag(flag)}" for flag in program.flags]
        lines += [f"{start} {value}" for value in map(fish_value, program.positionals) if value]
        return "\n".join(lines) + "\n"
    lines += [
        "function __kinema_sessions",
        "    set -l words (commandline -opc)",
        "    set -l server (string match -r -- '--server[= ][^ ]+' \"$words\" | string split ' ')",
        f"    timeout 2 $words[1] list --json $server 2>/dev/null | {SESSION_NAMES}".replace(
            "\\", "\\\\"
        ),
        "end",
    ]
    names = " ".join(command.name for command in program.commands)
    lines.append(f"set -l first 'not __fish_seen_subcommand_from {names}'")
    lines += [f"{start} -n $first {fish_flag(flag)}" for flag in program.flags]
    for command in program.commands:
        lines.append(f"{start} -n $first -a {command.name} -d {fish_quote(command.summary)}")
        within = f"{start} -n '__fish_seen_subcommand_from {command.name}'"
        lines += [f"{within} {fish_flag(flag)}" for flag in command.flags_with(program)]
        lines += [f"{within} {value}" for value in map(fish_value, command.positionals) if value]
    return "\n".join(lines) + "\n"
