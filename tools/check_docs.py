#!/usr/bin/env python3
"""Checks that Markdown pages are true: each fenced block is an excerpt of a file or a console
session that still gives that output, and each local link leads somewhere. See CONTRIBUTING.md."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

SKIP = "..."
SCRATCH_FOLDERS = ("examples", "docs", "tests")
FENCE = re.compile(r"(\s*)(`{3,}(?!.*`)|~{3,})\s*(\S*)")
EXCERPT = re.compile(r"\s*<!--\s*excerpt:\s*(\S+)\s*-->\s*$")
LINK = re.compile(r"""\]\(<?([^)\s>]+)|\b(?:src|srcset|href)="([^"]+)"|^\s*\[[^]^]+\]:\s+(\S+)""")

Problem = tuple[int, str]


@dataclass
class Block:
    line: int
    language: str
    excerpt_of: str | None
    lines: list[str] = field(default_factory=list)
    closed: bool = False


@dataclass
class Command:
    line: int
    text: str
    output: list[str] = field(default_factory=list)


@dataclass
class Page:
    prose: list[tuple[int, str]]
    blocks: list[Block]


def read_page(path: Path) -> Page:
    page = Page([], [])
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    before = ""
    for number, text in lines:
        if fence := FENCE.match(text):
            indent, marks, language = fence.groups()
            excerpt = EXCERPT.match(before)
            block = Block(number, language, excerpt[1] if excerpt else None)
            page.blocks.append(block)
            for _, inner in lines:
                if re.fullmatch(f"{marks}{marks[0]}*", inner.strip()):
                    block.closed = True
                    break
                block.lines.append(inner.removeprefix(indent))
        else:
            page.prose.append((number, text))
        before = text
    return page


def first_mismatch(pattern: list[str], lines: list[str]) -> int | None:
    """None if `lines` fit the pattern, or else how many of its lines could be matched."""
    positions = {0}
    for index, wanted in enumerate(pattern):
        if wanted.strip() == SKIP:
            positions = set(range(min(positions), len(lines) + 1))
        else:
            positions = {at + 1 for at in positions if at < len(lines) and lines[at] == wanted}
        if not positions:
            return index
    return None if len(lines) in positions else len(pattern)


def check_excerpt(root: Path, block: Block, name: str) -> Iterator[Problem]:
    source = root / name
    pattern = [line.strip() for line in block.lines]
    if not source.is_file():
        yield block.line - 1, f"the excerpt's file {name} does not exist"
    elif source.suffix == ".md":
        yield block.line - 1, "an excerpt must come from a file that a test compiles or runs"
    elif not set(pattern) - {SKIP, ""}:
        yield block.line, "the excerpt is empty"
    else:
        lines = [line.strip() for line in source.read_text(encoding="utf-8").splitlines()]
        index = first_mismatch([SKIP, *pattern, SKIP], lines)
        if index is not None:
            yield block.line + index, f"{name} does not go on with: {pattern[index - 1]}"


def read_commands(block: Block) -> list[Command]:
    commands: list[Command] = []
    for number, text in enumerate(block.lines, block.line + 1):
        if commands and not commands[-1].output and commands[-1].text.endswith("\\"):
            commands[-1].text += "\n" + text
        elif text.startswith("$ "):
            commands.append(Command(number, text[2:]))
        else:
            commands[-1].output.append(text)
    return commands


def run_session(root: Path, programs: list[Path], commands: list[Command], folder: Path) -> None:
    """Runs the commands in one shell, so that `cd` and `$?` work as on a terminal. Command N leaves
    N.out and N.status in `folder`."""
    for name in SCRATCH_FOLDERS:
        if (root / name).is_dir():
            ignore = shutil.ignore_patterns("node_modules", "__pycache__")
            shutil.copytree(root / name, folder / "work" / name, ignore=ignore)
    script = ["last_=0"]
    for index, command in enumerate(commands):
        stem = shlex.quote(str(folder / str(index)))
        script.append(f"(exit $last_); eval {shlex.quote(command.text)} >{stem}.out 2>&1")
        script.append(f"last_=$?; echo $last_ >{stem}.status")
    path = os.pathsep.join([*(str(each.resolve()) for each in programs), os.environ["PATH"]])
    (folder / "work").mkdir(exist_ok=True)
    subprocess.run(
        ["sh", "-c", "\n".join(script)],
        cwd=folder / "work",
        env={**os.environ, "PATH": path, "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        check=False,
    )


def as_lines(lines: list[str]) -> list[str]:
    return "\n".join(line.rstrip() for line in lines).rstrip("\n").splitlines()


def check_session(root: Path, programs: list[Path], commands: list[Command]) -> Iterator[Problem]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_session(root, programs, commands, folder)
        for index, command in enumerate(commands):
            output = (folder / f"{index}.out").read_text(encoding="utf-8", errors="replace")
            shown = f"\n$ {command.text}\n{output}"
            if not (folder / f"{index}.status").exists():
                yield command.line, f"the command ended the shell:{shown}"
                return
            status = int((folder / f"{index}.status").read_text())
            if expected := as_lines(command.output):
                matched = first_mismatch(expected, as_lines(output.splitlines()))
                if matched is not None:
                    line = command.line + command.text.count("\n") + 1 + matched
                    yield line, f"the output differs from here on; it is:{shown}"
            elif status != 0:
                yield command.line, f"the command ended with status {status}:{shown}"


def check_blocks(root: Path, programs: list[Path], blocks: list[Block]) -> Iterator[Problem]:
    commands: list[Command] = []
    for block in blocks:
        if not block.closed:
            yield block.line, "the fence is never closed"
        elif block.excerpt_of:
            yield from check_excerpt(root, block, block.excerpt_of)
        elif block.language != "console":
            yield block.line, "unchecked block: mark it <!-- excerpt: FILE -->, or make it console"
        elif not block.lines or not block.lines[0].startswith("$ "):
            yield block.line, "a console block must start with a `$ ` line"
        else:
            commands += read_commands(block)
    if commands:
        yield from check_session(root, programs, commands)


def anchors(page: Page) -> set[str]:
    """The fragments that a page answers to, with headings named as GitHub names them."""
    found: set[str] = set()
    for _, text in page.prose:
        found.update(re.findall(r'\b(?:id|name)="([^"]+)"', text))
        if heading := re.match(r"#{1,6} +(.*)", text):
            words = re.sub(r"\]\([^)]*\)", "", heading[1]).strip().lower()
            slug = unique = re.sub(r"[^\w -]", "", words).replace(" ", "-")
            count = 0
            while unique in found:
                count += 1
                unique = f"{slug}-{count}"
            found.add(unique)
    return found


def check_links(root: Path, path: Path, page: Page) -> Iterator[Problem]:
    for number, text in page.prose:
        for match in LINK.finditer(re.sub(r"(`+).+?\1", "", text)):
            link = next(group for group in match.groups() if group)
            if re.match(r"[a-z][a-z0-9+.-]*:", link):
                continue
            name, _, fragment = unquote(link).partition("#")
            target = (root / name[1:] if name.startswith("/") else path.parent / name).resolve()
            target = target if name else path
            if not target.exists() or not target.is_relative_to(root):
                yield number, f"dead link: {link}"
            elif fragment and target.suffix == ".md" and fragment not in anchors(read_page(target)):
                yield number, f"dead link: {target.name} has no heading #{fragment}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path)
    parser.add_argument("--root", type=Path, default=Path(__file__).parent.parent)
    parser.add_argument(
        "--bin", type=Path, action="append", default=[], help="a folder to put on PATH"
    )
    arguments = parser.parse_args()
    root = arguments.root.resolve()
    failed = False
    for path in arguments.pages:
        page = read_page(path)
        problems = [
            *check_blocks(root, arguments.bin, page.blocks),
            *check_links(root, path.resolve(), page),
        ]
        for line, text in sorted(problems):
            print(f"{path}:{line}: error: {text}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
