"""What task.yaml and suite.yaml may hold, apart from checks and world parts."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from benchwright.tasks.score_rule import ScoreRule
from benchwright.tasks.spec import Environment, Limits, OneOrMany, RelativePath, Spec

BASE_VARIANT = "default"
SANDBOX_TOOLS = ("bash", "read_file", "write_file", "edit_file")
Name = Annotated[str, Field(min_length=1)]


class CriterionFields(Spec):
    """An `id`, one check, and any of these keys."""

    id: Name
    description: str = ""
    group: Name | None = Field(
        None, description="The group in which the score counts it. Each check has a default."
    )
    weight: float = Field(1.0, gt=0, description="Its weight within its group.")
    penalty: float = Field(0.0, ge=0, le=1, description="Taken off the score when unmet; it earns nothing.")
    negate: bool = Field(False, description="Met when the check is not. An unscored check stays unscored.")
    optional: bool = Field(False, description="For a penalty: it is left out of a run that has no judge.")
    cites: str = Field("", description="Where the requirement comes from, such as a skill's line.")

    @model_validator(mode="after")
    def _only_costs(self) -> Self:
        if self.optional and not self.penalty:
            raise ValueError("only a criterion with a penalty can be optional")
        return self


class GitSource(Spec):
    """A commit's files, in a repository with a fresh history."""

    git: Name = Field(description="A repository's URL, or its path from the task's folder.")
    commit: str = Field("", description="Without one, `git` is a plain folder of files.")


class Roles(Spec):
    """Files, folders or globs of the workspace. Breaking a role scores 0.

    Files may be added to an `input` folder. An `intermediate` or a `deliverable` must not end up empty.
    """

    input: OneOrMany[RelativePath] = Field([], description="Given, and to stay unchanged.")
    intermediate: OneOrMany[RelativePath] = Field([], description="Given, and to be modified.")
    deliverable: OneOrMany[RelativePath] = Field([], description="To be made.")


class Family(Spec):
    """The keys that turn one task file into several tasks."""

    cases: str = Field(
        "", description="A CSV, JSONL or Excel table. Each row fills {{column}} and makes a task."
    )
    id_column: str = Field("", description="The column of `cases` that names each task, if it is not `id`.")
    generator: RelativePath | None = Field(None, description="A script that makes an instance from a seed.")
    imports: OneOrMany[Name] = Field(
        [], description="Files from elsewhere in the suite, which the generator finds in its task's folder."
    )
    levels: int = Field(0, ge=0, le=20, description="How many levels of difficulty the generator can make.")
    level: int = Field(0, ge=0, description="The level where no variant names one. Default: the highest.")
    variants: dict[Name, dict[str, Any]] = Field(
        {}, description="Named changes to the task. Each may use `prompt_suffix` and `add_criteria`."
    )
    default_variants: OneOrMany[Name] = Field(
        [BASE_VARIANT], min_length=1, description="The variants that run without --variant."
    )


class TaskFields(Spec):
    prompt: Name = Field(description="The request.")
    system: str = Field("", description="A system prompt.")
    description: str = Field("", description="A note for authors.")
    track: Name = Field("general", description="Each track has a leaderboard of its own.")
    tags: dict[str, str] = Field({}, description="Names and values to slice results by.")
    private: bool = Field(False, description="Left out of anything published.")
    sources: OneOrMany[str] = Field([], description="Files that the task was written from.")
    limits: Limits = Field(default_factory=Limits)
    tools: list[str] = Field(
        list(SANDBOX_TOOLS),
        description="Which of bash, read_file, write_file and edit_file the agent has. Default: all.",
    )
    environment: Environment = Field(default_factory=Environment)
    workspace: GitSource | None = Field(
        None, description="A repository or folder to start from. The folder workspace/ is laid over it."
    )
    files: dict[RelativePath, str] = Field({}, description="Small workspace files, written in place.")
    roles: Roles = Field(default_factory=Roles)
    score: ScoreRule = Field(default_factory=ScoreRule)


class SuiteFields(Spec):
    name: Name | None = None
    version: str = ""
    description: str = ""
    defaults: dict[str, Any] = {}
