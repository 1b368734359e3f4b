"""A verdict, as text and as JSON."""

from collections.abc import Iterator

from id3ref.errors import listing
from id3ref.exact import Exact
from id3ref.formats import jsontext
from id3ref.formats.model import rules_document
from id3ref.oracle.report import Finding, Option, Report, Verdict
from id3ref.render.safety import visible
from id3ref.render.trees import name, tally
from id3ref.rules import ID3

MOST_SHOWN = 20
"""The text shows so many rows and admissible choices of a finding. The JSON has them all."""


def report_text(report: Report) -> str:
    """The verdict on the first line, then the findings and the conventions."""
    parts = [f"{report.verdict}: {_summary(report)}", *map(_finding_text, report.findings)]
    if not report.complete:
        parts.append("There are more findings than these.")
    usual = rules_document(ID3)
    declared = [
        f"{key.replace('_', '-')} {listing(value) if isinstance(value, tuple | list) else value}"
        for key, value in rules_document(report.rules).items()
        if value != usual[key]
    ]
    seen = [f"{convention} ({count})" for convention, count in report.conventions.items()]
    notes = {"Declared rules": declared, "Conventions seen": seen}
    parts.append("\n".join(f"{title}: {'; '.join(each)}" for title, each in notes.items() if each))
    return "\n\n".join(filter(None, parts))


def _summary(report: Report) -> str:
    match report.verdict:
        case Verdict.VALID if report.strict:
            return "this is the very tree that fit builds"
        case Verdict.VALID:
            return "every node is an admissible choice"
        case Verdict.WITHIN_TOLERANCE:
            return f"no choice is wrong by more than {float(report.tolerance):g} bits"
        case Verdict.UNDECIDED:
            return "the tree's keys or labels can be read in more than one way"
        case Verdict.INVALID if all(each.only_a_tie for each in report.findings):
            return "only ties went another way than in fit; without --strict the tree is valid"
        case Verdict.INVALID:
            return "the tree breaks the rules below"


def _finding_text(finding: Finding) -> str:
    place = ", ".join(f"{name(each)} = {name(value)}" for each, value in finding.path)
    digits = _digits(finding.gap)
    facts = {
        "rows": _cut([str(row) for row in finding.rows[: MOST_SHOWN + 1]], ", "),
        "classes": tally(finding.counts),
        "chosen": _option_text(finding.chosen, digits),
        "admissible": _cut([_option_text(each, digits) for each in finding.admissible], "; "),
    }
    if finding.gap is not None:
        facts["gap"] = f"{finding.gap:.4g} bits"
    if finding.verdict is not Verdict.INVALID:
        facts["verdict"] = finding.verdict
    heading = f"[{finding.rule}] at {place or 'the root'}: {visible(finding.message)}"
    return "\n".join([heading, *(f"  {title:<11} {text}" for title, text in facts.items())])


def _digits(gap: Exact | None) -> int:
    """Enough decimals that gains which differ by the gap do not print alike."""
    digits = 4
    while gap and gap * 10**digits < 2:
        digits += 1
    return digits


def _cut(texts: list[str], separator: str) -> str:
    return separator.join(texts[:MOST_SHOWN] + ["…"] * (len(texts) > MOST_SHOWN))


def _option_text(option: Option, digits: int) -> str:
    if option.attribute is None:
        return "null" if option.label is None else f"leaf {name(option.label)}"
    score = "" if option.gain is None else f" (gain {option.gain:.{digits}f})"
    return f"split on {name(option.attribute)}{score}"


def report_json(report: Report) -> str:
    """The whole report. Each gain and gap is there as the nearest float, and exactly."""
    document = {
        "verdict": report.verdict,
        "findings": [dict(_finding_fields(finding)) for finding in report.findings],
        "complete": report.complete,
        "conventions": report.conventions,
        "target": report.target,
        "rules": rules_document(report.rules),
        "tolerance": float(report.tolerance),
        "strict": report.strict,
    }
    return jsontext.dumps(document)


def _finding_fields(finding: Finding) -> Iterator[tuple[str, object]]:
    yield "rule", finding.rule
    yield "verdict", finding.verdict
    yield "message", finding.message
    yield "path", [{"attribute": each, "value": value} for each, value in finding.path]
    yield "counts", finding.counts
    yield "chosen", _option_document(finding.chosen)
    yield "admissible", [_option_document(option) for option in finding.admissible]
    yield from _number("gap", finding.gap).items()
    yield "only_a_tie", finding.only_a_tie
    yield "rows", finding.rows


def _option_document(option: Option) -> dict[str, object]:
    return {"attribute": option.attribute, "label": option.label, **_number("gain", option.gain)}


def _number(key: str, number: Exact | None) -> dict[str, object]:
    if number is None:
        return {key: None, f"exact_{key}": None}
    return {key: float(number), f"exact_{key}": str(number)}
