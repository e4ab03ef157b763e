"""The processor time that `fairmark grade` itself spends on a submission, apart from the graders.

That one process collects, sends and stores everything, so it bounds what a cluster can do.

    python -m benchmarks.writer [--students N] [--scheduler ADDRESS] [--db-url EMPTY_DATABASE]
"""

import tempfile
import time
from pathlib import Path

import click

from benchmarks.plain_course import ASSIGNMENT, write_class, write_source
from fairmark.bridge.config import load_course
from fairmark.model.course import CONFIG_FILE
from fairmark.services.grade.grade_class import grade
from fairmark.services.grade.on_cluster import cluster_engine
from fairmark.services.release import release


@click.command()
@click.option("--students", default=500, type=click.IntRange(min=2))
@click.option("--scheduler", help="A Dask cluster to grade on; by default, this machine.")
@click.option("--db-url", help="An empty database; by default, a new SQLite file.")
def main(students: int, scheduler: str | None, db_url: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        write_source(root, "plain")
        with (root / CONFIG_FILE).open("a") as config:
            config.write(f"c.CourseDirectory.db_url = {db_url or ''!r}\n")
        course = load_course(root)
        release(course, ASSIGNMENT)
        totals = write_class(root, "plain", students)
        engine = cluster_engine(course, scheduler) if scheduler else None
        grade(course, ASSIGNMENT, student=min(totals), engine=engine)  # pays for the imports
        started = time.process_time()
        summary = grade(course, ASSIGNMENT, engine=engine)
        each = (time.process_time() - started) / summary.graded
    if {brief.student: brief.score for brief in summary.briefs} != totals:
        raise click.ClickException("The grades are wrong, so the figure would mean nothing.")
    click.echo(f"{1000 * each:.1f} ms of processor time a submission: {1 / each:.0f} a second.")


if __name__ == "__main__":
    main()
