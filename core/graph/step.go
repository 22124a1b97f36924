package graph

// StepOf is Backward or Forward.
func StepOf(relation uint32, backward bool) Step {
	if backward {
		return Backward(relation)
	}
	return Forward(relation)
}

// Reversed is the step that leads back.
func (s Step) Reversed() Step { return StepOf(s.Relation(), !s.IsBackward()) }
