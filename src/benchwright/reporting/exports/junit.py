"""JUnit XML, which CI systems display: a test suite for each contestant, and a test for each episode."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from benchwright.common.text import printable
from benchwright.evidence.record import Row
from benchwright.reporting.exports.source import Source
from benchwright.reporting.listings import describe_result


def _xml_safe(text: str) -> str:
    return printable(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def junit(source: Source) -> Iterator[str]:
    root, suites = Element("testsuites", name="benchwright"), {}
    for row in source.rows():
        name = _xml_safe(" with ".join(filter(None, (row["agent"], row["model"]))))
        if name not in suites:
            suites[name] = SubElement(root, "testsuite", name=name)
        suites[name].append(_case(source, row, name))
    for element in (root, *suites.values()):
        for total, tag in {"tests": "testcase", "failures": "failure", "errors": "error"}.items():
            element.set(total, str(sum(1 for _ in element.iter(tag))))
    indent(root)
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _case(source: Source, row: Row, contestant: str) -> Element:
    name = _xml_safe(f"{row['suite']}/{row['task']} ({row['variant']}, attempt {row['attempt']})")
    case = Element("testcase", name=name, classname=contestant, time=str(row["seconds"]))
    if row["passed"] is None:
        # An error and not a skip, since a skipped test leaves a CI job green.
        SubElement(case, "error", message=_xml_safe(f"{row['status']}: {row['cause']}"))
    elif not row["passed"]:
        unmet = (f"{name}: {v.reason}" for name, v in source.verdicts(row).items() if v.value != 1)
        SubElement(case, "failure", message=describe_result(row)).text = _xml_safe("\n".join(unmet))
    return case
