"""Finds the includes and the functions in C source that clang-format has laid out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

COMMENT = r"/\*[\s\S]*?\*/|//.*"
LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
DIRECTIVE = r"^[ \t]*#(?:.*\\\n)*.*"
LONE_MACRO = r"^[A-Z][A-Z0-9_]*$"  # such as SHEAF_BEGIN_DECLS
# The first name before a parameter list. The parenthesis of `(*pointer)` opens none.
FUNCTION_NAME = r"\b(?!__)([a-z_]\w*)\s*\((?![*(])"
SECTION_HEADING = "/* ----"


class Include(NamedTuple):
    line: int
    name: str
    is_quoted: bool


class Function(NamedTuple):
    line: int
    name: str
    has_comment: bool


def includes(text: str) -> Iterator[Include]:
    code = re.sub(f"({LITERAL})|{COMMENT}", lambda match: match[1] or _blank(match), text)
    for match in re.finditer(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)', code, re.MULTILINE):
        yield Include(_line_at(text, match.start()), match[2], match[1] == '"')


def functions(text: str) -> Iterator[Function]:
    """Those that are declared or defined outside any braces."""
    code = re.sub(f"{LITERAL}|{COMMENT}", _blank, text)
    code = re.sub(f"{DIRECTIVE}|{LONE_MACRO}", _blank, code, flags=re.MULTILINE)
    commented_lines = _commented_lines(text)
    for start, end in _heads(code):
        head = code[start:end]
        name = re.search(FUNCTION_NAME, head.partition("=")[0])
        if name is None or re.match(r"(typedef|static_assert|_Static_assert)\b", head):
            continue
        line = _line_at(text, start)
        has_comment_at_end = re.match(r";?[ \t]*/[*/]", text[end:]) is not None
        yield Function(line, name[1], has_comment_at_end or line in commented_lines)


def _heads(code: str) -> Iterator[tuple[int, int]]:
    """The span of each outermost declaration, up to its semicolon or its opening brace."""
    depth = 0
    for match in re.finditer(r"([^;{}]*)([;{}]|\Z)", code):
        if depth == 0:
            yield match.end(1) - len(match[1].lstrip()), match.start(1) + len(match[1].rstrip())
        depth += {"{": 1, "}": -1}.get(match[2], 0)


def _commented_lines(text: str) -> set[int]:
    """The lines directly below a comment that stands alone, and is no section's heading."""
    lines = set()
    for match in re.finditer(f"{LITERAL}|({COMMENT})", text):
        before = text[:match.start()].rpartition("\n")[2]
        if match[1] and not before.strip() and not match[1].startswith(SECTION_HEADING):
            lines.add(_line_at(text, match.end()) + 1)
    return lines


def _blank(match: re.Match[str]) -> str:
    """Spaces in place of the match, so that all else keeps its offset and its line."""
    return re.sub(r"[^\n]", " ", match[0])


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
