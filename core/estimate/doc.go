// Package estimate scores the numeric targets of an entity from texts about it
// and facts of it. A score is a sum of terms, and each term is listed as evidence.
package estimate
