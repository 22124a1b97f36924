package pack

import "slices"

// Resize returns a slice of some length in the memory of another, if that is enough. Its items may hold old values.
func Resize[T any](items []T, length int) []T { return slices.Grow(items[:0], length)[:length] }
