package main

// networkCommands are the commands that compare and group texts.
type networkCommands struct{}
