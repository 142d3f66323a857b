"""Making maps: converters, checks, the route search and previews."""
