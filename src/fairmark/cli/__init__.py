"""The `fairmark` command. Each public module here is a subcommand, and defines `command`."""

import atexit
import gc
import pkgutil
from importlib import import_module
from typing import Any

import click

from fairmark.model.errors import FairmarkError

_NBGRADERS = {
    "autograde": "grade",
    "collect": "grade",
    "export": "grades",
    "generate_assignment": "release",
    "generate_feedback": "feedback",
    "list": "fetch",
    "quickstart": "init",
    "release_feedback": "feedback",
    "validate": "check",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in pkgutil.iter_modules(__path__))
        return [name.replace("_", "-") for name in modules if not name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Suggest the command that was meant, which click can't since ours load on demand."""
        names = self.list_commands(ctx)
        if args[0] not in names and not ctx.resilient_parsing:
            from difflib import get_close_matches

            if near := _NBGRADERS.get(args[0]) or "".join(get_close_matches(args[0], names, n=1)):
                ctx.fail(f"No such command {args[0]!r}. Did you mean `fairmark {near}`?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FairmarkError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fairmark")
def main() -> None:
    """Release, grade and return Jupyter notebook assignments."""
    gc.set_threshold(50_000)  # the default scans every import, again and again, for no garbage
    atexit.register(gc.freeze)  # or Python spends tenths of a second on garbage as it exits
