// Asks the daemon, whose path is the argument, for one ruling.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"

	flagfall "flagfall/v1"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	request, err := proto.Marshal(&flagfall.Request{
		Game:     &flagfall.Game{Fen: "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"},
		Kind: &flagfall.Request_Adjudicate{Adjudicate: &flagfall.Adjudicate{}},
	})
	check(err)
	daemon := exec.Command(os.Args[1], "serve")
	daemon.Stdin = bytes.NewReader(protowire.AppendBytes(nil, request))
	output, err := daemon.Output()
	check(err)
	frame, _ := protowire.ConsumeBytes(output)
	var response flagfall.Response
	check(proto.Unmarshal(frame, &response))
	fmt.Println(response.GetRuling().GetResult())
}
