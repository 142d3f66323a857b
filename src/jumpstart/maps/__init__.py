"""Making maps: converters, checks and previews."""
