import click


@click.command()
@click.option("--wait", is_flag=True, help="Keep running until every held release has opened.")
def command(wait: bool) -> None:
    """Send the present rules to the exchange folder, with each release that has opened."""
    from fairmark.services.publish import publish_opened

    for line in publish_opened(wait=wait):
        click.echo(line)
