"""Every workflow that a command or a page starts, from release to final grades."""
