package main

// queryCommands are the commands that query the graph and recommend from it.
type queryCommands struct{}
