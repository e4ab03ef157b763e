"""Works with nbgrader's config, exchange and plugins. Nothing else imports nbgrader."""
