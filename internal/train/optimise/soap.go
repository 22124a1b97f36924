package optimise

import "gonum.org/v1/gonum/mat"

// SOAP is Adam for a matrix of weights, in the eigenvectors of its gradients' covariances by row and by
// column (Vyas et al. 2024). Where the inputs of a layer are correlated, it needs far fewer examples than Adam.
type SOAP struct {
	penalty
	moments         // in the eigenvectors
	byRow, byColumn *mat.SymDense
	left, right     mat.Dense // their eigenvectors
	gradient, half  *mat.Dense
}

// NewSOAP is like NewAdam, for weights that lie row after row.
func NewSOAP(weights []float32, columns int, strength float32) *SOAP {
	rows := len(weights) / columns
	return &SOAP{
		penalty: newPenalty(weights, strength), moments: newMoments(len(weights)),
		byRow: mat.NewSymDense(rows, nil), byColumn: mat.NewSymDense(columns, nil),
		gradient: mat.NewDense(rows, columns, nil), half: mat.NewDense(rows, columns, nil),
	}
}

// Step follows the gradient summed over some examples.
func (s *SOAP) Step(sum []float32, examples int, rate float64) {
	const memory, firstSteps, stepsPerBasis = 0.98, 3, 16
	flat := s.gradient.RawMatrix().Data
	s.setGradient(flat, sum, examples)
	s.byRow.ScaleSym(memory, s.byRow)
	s.byRow.SymRankK(s.byRow, 1, s.gradient)
	s.byColumn.ScaleSym(memory, s.byColumn)
	s.byColumn.SymRankK(s.byColumn, 1, s.gradient.T())
	if s.steps < firstSteps || s.steps%stepsPerBasis == 0 {
		s.changeBasis()
	}
	s.rotate(s.gradient)
	s.normalise(flat)
	s.rotateBack(s.gradient)
	s.descend(flat, rate)
}

// changeBasis keeps the mean gradient as it is. The squares stay with the ranks of their eigenvectors.
func (s *SOAP) changeBasis() {
	var byRow, byColumn mat.EigenSym
	if !byRow.Factorize(s.byRow, true) || !byColumn.Factorize(s.byColumn, true) {
		return
	}
	mean := mat.NewDense(s.byRow.SymmetricDim(), s.byColumn.SymmetricDim(), s.mean)
	if s.steps > 0 {
		s.rotateBack(mean)
	}
	byRow.VectorsTo(&s.left)
	byColumn.VectorsTo(&s.right)
	s.rotate(mean)
}

func (s *SOAP) rotate(m *mat.Dense) {
	s.half.Mul(s.left.T(), m)
	m.Mul(s.half, &s.right)
}

func (s *SOAP) rotateBack(m *mat.Dense) {
	s.half.Mul(&s.left, m)
	m.Mul(s.half, s.right.T())
}
