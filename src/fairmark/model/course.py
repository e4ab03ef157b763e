"""A course as its nbgrader_config.py describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from fairmark.model.rules import Rules

Step = Literal["source", "release", "submitted", "autograded", "feedback"]

CONFIG_FILE = "nbgrader_config.py"
MB = 2**20


@dataclass(frozen=True)
class Limits:
    """What one submission may use. Each is set as `c.Fairmark.<name>`."""

    cell_seconds: float = 30  # nbgrader's `ExecutePreprocessor.timeout`, unless set
    check_seconds: float = 10
    submission_seconds: float = 600
    memory_mb: int = 2048
    processes: int = 64
    disk_mb: int = 512
    output_mb: int = 16
    value_mb: int = 64
    file_mb: int = 100
    submission_mb: int = 200
    submission_files: int = 2000
    cells: int = 5000
    nesting: int = 100


@dataclass(frozen=True)
class Category:
    """A part of the final grade, in which each assignment counts the same."""

    weight: float  # percent
    assignments: tuple[str, ...]  # names, or patterns such as "quiz-*"
    drop_lowest: int = 0


@dataclass(frozen=True)
class Settings:
    """Fairmark's other settings, each set as `c.Fairmark.<name>`."""

    timezone: str = "UTC"
    grace_minutes: float = 0
    late_percent_per_day: float = 0
    attempt_policy: Literal["latest", "best"] = "latest"
    checks_directory: str = "grader_tests"
    practice_directory: str = "course_data/practice"
    reports_directory: str = "course_data/reports"
    files: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # assignment: to hand out
    data_folders: tuple[str, ...] = ()
    unconfined: bool = False
    start_method: Literal["fork", "spawn"] | None = None
    upload_mb: int = 25  # of one submission to the course server
    early_looks: Mapping[str, int] = field(default_factory=dict)  # assignment: how many
    assignments: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # see Course.rules
    free_late_days: int = 0
    categories: Mapping[str, Category] = field(default_factory=dict)
    term: str = ""  # another name gives every assignment other numbers
    regrade_days: float = 7  # for which a returned mark may be queried through the course server


@dataclass(frozen=True)
class Course:
    root: Path
    id: str
    db_url: str
    exchange: Path
    structure: str  # nbgrader's `directory_structure`
    steps: Mapping[Step, str]
    ignore: tuple[str, ...]
    settings: Settings
    limits: Limits
    config: Mapping[str, Any]  # every section, as traitlets loaded it
    usual_rules: Rules = field(default_factory=Rules)
    own_rules: Mapping[str, Rules] = field(default_factory=dict)  # by assignment
    # By assignment and student. It is no part of the rules, which every student is sent.
    extra_minutes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    def rules(self, assignment: str) -> Rules:
        return self.own_rules.get(assignment, self.usual_rules)

    def with_limits_of(self, assignment: str) -> "Course":
        own: Mapping[str, Any] = self.rules(assignment).limits
        return replace(self, limits=replace(self.limits, **own)) if own else self

    def folder(self, step: Step, assignment: str, student: str = ".") -> Path:
        return self.root / self.structure.format(
            nbgrader_step=self.steps[step], student_id=student, assignment_id=assignment
        )

    def checks(self, assignment: str) -> Path:
        return self.root / self.settings.checks_directory / assignment

    def outbound(self, assignment: str) -> Path:
        return self.exchange / self.id / "outbound" / assignment

    def published(self, assignment: str) -> Path:
        """Return the folder that students get a release from: the exchange's, or the server's."""
        outbound = self.outbound(assignment)
        return outbound if self.id and outbound.is_dir() else self.held(assignment)

    def held(self, assignment: str) -> Path:
        """Return the folder of a release that is not in an exchange, or not yet."""
        return self.served / "released" / assignment

    @property
    def served(self) -> Path:
        """The course server's folder. The dot keeps nbgrader from taking it for a student's."""
        return self.root / self.steps["submitted"] / ".server"

    @property
    def practice(self) -> Path:
        return self.root / self.settings.practice_directory

    @property
    def sqlite_file(self) -> Path | None:
        """The gradebook, unless a server holds it."""
        path = self.db_url.removeprefix("sqlite:///")
        return None if path == self.db_url else Path(path)

    @property
    def is_group_shared(self) -> bool:
        """Whether fellow instructors share the course's files."""
        return bool(self.option("CourseDirectory", "groupshared", False))

    @property
    def plugin_refusal(self) -> str | None:
        """What to say if a plugin, such as ngshare's, replaces nbgrader's folder exchange."""
        for plugin in self.config.get("ExchangeFactory", {}).values():
            module = plugin if isinstance(plugin, str) else getattr(plugin, "__module__", "")
            if not module.startswith(("nbgrader.exchange.", "fairmark.bridge.")):
                return (
                    f"c.ExchangeFactory names the exchange plugin {module.partition('.')[0]}, and "
                    "Fairmark moves files only through a shared folder. Use nbgrader's own "
                    "release_assignment, fetch_assignment, submit, collect and release_feedback. "
                    "Fairmark can still build, grade and write the feedback."
                )
        return None

    def relative(self, path: Path) -> str:
        """Return a path from the course's folder if it lies there, for a message."""
        return str(path.relative_to(self.root) if path.is_relative_to(self.root) else path)

    def option(self, section: str, name: str, default: Any) -> Any:
        """Return one of nbgrader's own settings."""
        return self.config.get(section, {}).get(name, default)
