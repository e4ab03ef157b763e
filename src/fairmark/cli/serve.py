import click


@click.command()
@click.option("--host", help="The address to listen on: 127.0.0.1 unless given.")
@click.option("--port", type=click.IntRange(0, 65535), help="8700 unless given. 0 takes any.")
@click.option("--jobs", "-j", type=click.IntRange(1), help="How many to grade at once.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
def command(host: str | None, port: int | None, jobs: int | None, scheduler: str | None) -> None:
    """Serve the course to students and markers, and grade work as it arrives."""
    import asyncio
    import logging
    from urllib.parse import urlsplit

    from fairmark.server.course.app import serve
    from fairmark.services.join_server import is_loopback
    from fairmark.services.open_course import open_course

    def ready(url: str, released: list[str]) -> None:
        click.echo(f"Serving {course.id or course.root.name} at {url}")
        click.echo(f"Released: {', '.join(released) or 'nothing yet'}.")
        if is_loopback(urlsplit(url).hostname or ""):
            click.echo(f"Make a link with `fairmark invite ID --url {url}`. Ctrl-C stops it.")
        else:
            click.echo("This port has no TLS, so let only your reverse proxy reach it.")

    course = open_course()
    logging.basicConfig(format="%(asctime)s %(message)s")
    asyncio.run(serve(course, host, port, jobs=jobs, scheduler=scheduler, ready=ready))
