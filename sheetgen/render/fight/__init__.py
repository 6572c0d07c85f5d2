"""An encounter sheet as HTML. Widths are in ems of the body text, and follow `templates/_fight.css`."""
