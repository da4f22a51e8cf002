"""Questions kept beside the votes, so that a person can later be shown just what the judges saw."""

from typing import Any

from benchwright.common.text import clip
from benchwright.grading.judging.panel import Votes
from benchwright.grading.judging.prompt import MAX_CHARACTERS
from benchwright.grading.judging.question import Exhibit, Question
from benchwright.models.messages import Image

_PLAIN = ("criterion", "kind", "guidance")


def keep_question(votes: Votes, question: Question) -> None:
    """Each exhibit is stored once, however many criteria see it."""
    if votes.vote(f"question {question.key}"):
        return
    exhibits = [Exhibit("request", question.request), *question.evidence]
    for exhibit in exhibits:
        if not votes.vote(f"exhibit {exhibit.key}"):
            votes.save_vote(f"exhibit {exhibit.key}", _exhibit_to_json(exhibit))
    record = {name: getattr(question, name) for name in _PLAIN}
    record |= {"labels": question.menu, "exhibits": [exhibit.key for exhibit in exhibits]}
    votes.save_vote(f"question {question.key}", record)


def kept_question(votes: Votes, key: str) -> Question | None:
    """Without its tools."""
    if not (record := votes.vote(f"question {key}")):
        return None
    request, *evidence = (_exhibit_from_json(votes.vote(f"exhibit {key}")) for key in record.pop("exhibits"))
    return Question(**record, request=request.text, evidence=evidence)


def _exhibit_to_json(exhibit: Exhibit) -> dict[str, Any]:
    image = exhibit.image and [exhibit.image.media_type, exhibit.image.in_base64]
    text = clip(exhibit.text, MAX_CHARACTERS)
    return {"name": exhibit.name, "text": text, "image": image, "note": exhibit.note}


def _exhibit_from_json(record: dict[str, Any]) -> Exhibit:
    image = record["image"] and Image.from_base64(*record["image"])
    return Exhibit(record["name"], record["text"], image, record["note"])
