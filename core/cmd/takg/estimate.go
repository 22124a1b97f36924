package main

// estimateCommands are the commands that estimate numbers.
type estimateCommands struct{}
