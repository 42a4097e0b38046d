#!/usr/bin/env python3
"""Fails if a Markdown page links to a file or a heading that is not there."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
LOCAL_LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)")


def prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The page's headings, as GitHub spells them in a link."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page: Path) -> Iterator[str]:
    for file, anchor in LOCAL_LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page))):
        target = page.parent / file if file else page
        if not target.exists():
            yield f"{page}: there is no file {file}"
        elif anchor and anchor not in anchors(target):
            yield f"{page}: there is no heading {file}#{anchor}"


def main() -> None:
    pages = subprocess.check_output(["git", "ls-files", "*.md"], text=True).splitlines()
    faults = [fault for page in pages for fault in dead_links(Path(page))]
    print(*faults, f"{len(pages)} pages, {len(faults)} dead links", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
