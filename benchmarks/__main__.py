"""Run all benchmarks, or those named, and print a Markdown table for each."""

import argparse

from . import browser, engine, large, scaling

GROUPS = {
    "peers": engine.against_peers,
    "binary": engine.two_classes,
    "classes": engine.many_classes,
    "verification": engine.verification,
    "files": engine.files,
    "start": engine.start_up,
    "large": large.results,
    "growth": scaling.growth,
    "drags": browser.drags,
    "lessons": browser.lessons,
    "paints": browser.paints,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="group", help=", ".join(GROUPS))
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        parser.error(f"no group {', '.join(sorted(unknown))}; choose from {', '.join(GROUPS)}")
    for name in names:
        print(f"\n### `{name}`\n\n| Work | Measured | Target | Times |\n|---|---|---|---|")
        for result in GROUPS[name]():
            print(result, flush=True)
