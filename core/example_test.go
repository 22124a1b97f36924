package core_test

import (
	"context"
	"fmt"
	"log"

	"example.com/takg/core"
	"example.com/takg/core/model"
)

func ExampleTrain() {
	m, _, err := core.Train(context.Background(), core.Inputs{
		Entities: []string{"../testdata/shop/products.csv"},
		Texts:    []string{"../testdata/shop/feedback.csv"},
	}, core.TrainOptions{})
	if err != nil {
		log.Fatal(err)
	}
	prediction, err := m.Predict("It whistles far too loudly", model.DefaultQuery())
	if err != nil {
		log.Fatal(err)
	}
	first := prediction.Candidates[0]
	fmt.Println(first.Name, "for", first.Evidence[0].Text, "by", first.Evidence[0].Path[0].Relation)
	// Output: Piper Stovetop Kettle for whistles by feature
}
