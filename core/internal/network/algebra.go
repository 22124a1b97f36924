package network

import "example.com/takg/core/similar"

// Multiply sets product to a matrix times a vector.
func Multiply(product []float64, m *similar.Matrix, vector []float64) {
	for row := range product {
		var sum float64
		for _, cell := range m.Row(row) {
			sum += float64(cell.Value) * vector[cell.Column]
		}
		product[row] = sum
	}
}
