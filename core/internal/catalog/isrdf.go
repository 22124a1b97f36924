package catalog

// IsRDF reports whether a graph file is RDF, and not a table.
func IsRDF(path string) bool {
	_, isRDF, _ := rdfDocument(path) // a form that cannot be read is refused when it is opened
	return isRDF
}
