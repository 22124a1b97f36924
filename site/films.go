package site

import _ "embed"

// Films is the file of the pretrained film model.
//
//go:embed films.takg
var Films []byte
