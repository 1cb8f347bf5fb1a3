package main

import (
	"fmt"
	"strings"
)

// The same work as in ../src/workload.ts.

type chat struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

const (
	sentence = "The 14:05 to Oslo is full, so I moved you to the \"flex\" fare at 16:40 and kept seat 12C.\n"
	accents  = "Grüße aus Köln, 您的行李已找到 🙂 "
)

// chats gives events of about 1 KB. One in four has non-ASCII text. The sink counts the marker nxb.
func chats(count int, marker string) []chat {
	events := make([]chat, count)
	for i := range events {
		opening := fmt.Sprintf("%s-%07d ", marker, i)
		if i%4 == 0 {
			opening += accents
		}
		events[i] = chat{[]string{"user", "assistant"}[i%2], opening + strings.Repeat(sentence, 11)}
	}
	return events
}

type product struct {
	ID      int     `json:"id"`
	Name    string  `json:"name"`
	Price   float64 `json:"price"`
	InStock bool    `json:"inStock"`
}

// smallObjects is about 500 KB as JSON.
func smallObjects() []product {
	products := make([]product, 8000)
	for id := range products {
		products[id] = product{id, fmt.Sprint("item ", id), float64(id) / 4, id%3 == 0}
	}
	return products
}
