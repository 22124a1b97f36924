package main

// webCommands are the commands that put a model on the web.
type webCommands struct{}
