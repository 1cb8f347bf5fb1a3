package mappers

import (
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// AnthropicMessage maps a message of a request, or a whole reply. Each tool block gets an event, and
// each run of other blocks one chat event, in their order.
func (m *Mapper) AnthropicMessage(value any) (events []Event) {
	message := m.Fields(value, "a message")
	role, blocks := m.role(message), message.List("content")
	if content := message.Get("content"); content != nil && len(blocks) == 0 {
		events = append(events, Chat(role, content))
	}
	runStart := 0
	endRun := func(at int) {
		if at > runStart {
			events = append(events, Chat(role, blocks[runStart:at]))
		}
		runStart = at + 1
	}
	for at, block := range blocks {
		if tool, isTool := toolBlock(jsontree.AsObject(block)); isTool {
			endRun(at)
			events = append(events, tool)
		}
	}
	endRun(len(blocks))
	return detailsOf(message, message.Without("role", "content", "type", "id", "model", "usage")).addTo(role, events)
}

// toolBlock also knows server and MCP tools, whose types keep the endings: server_tool_use,
// web_search_tool_result and so on.
func toolBlock(block *jsontree.Object) (event Event, isTool bool) {
	kind, name := block.Text("type"), block.Get("name")
	extra := jsontree.Of()
	if kind != "tool_use" && kind != "tool_result" {
		extra.Set("type", kind)
	}
	if id, hasID := block.Get("id").(string); hasID && strings.HasSuffix(kind, "tool_use") {
		extra.Merge(block.Without("type", "id", "name", "input"))
		return toolEvent(aievent.ToolCalled, id, name, block.Get("input"), extra), true
	}
	if id, hasID := block.Get("tool_use_id").(string); hasID && strings.HasSuffix(kind, "tool_result") {
		// A server tool has no is_error. It fails with content of a type such as ..._result_error.
		hasFailed := block.Get("is_error") == true || strings.HasSuffix(block.Object("content").Text("type"), "_error")
		extra.Merge(block.Without("type", "tool_use_id", "name", "content", "is_error"))
		return toolEvent(resultKind(hasFailed), id, name, block.Get("content"), extra), true
	}
	return event, false
}
