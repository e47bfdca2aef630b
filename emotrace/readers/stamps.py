"""Patterns for dates and times as transcripts write them. They are kept, never parsed."""

DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
STAMP = rf"(?:{DATE}(?:,? |T))?{CLOCK}(?:Z|[+-]\d\d:?\d\d| UTC)?"
