// Package core is takg as a Go library. [Train] makes a model from tables, [Save]
// and [Open] store it, and the model itself answers: see package model.
package core
