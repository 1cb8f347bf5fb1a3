"""The recorder, which joins the intake, a spool and delivery."""
