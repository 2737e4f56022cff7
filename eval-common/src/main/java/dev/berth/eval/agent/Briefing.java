package dev.berth.eval.agent;

import dev.berth.eval.tool.ToolSpec;
import java.util.List;
import java.util.Optional;

/**
 * What an agent was shown at the start of its trial.
 *
 * @param instruction after any prompt template
 * @param tools its substrate's, or else the task's
 * @param submitTool the tool for its answer, if it could not just return one
 */
public record Briefing(String instruction, List<ToolSpec> tools, Optional<ToolSpec> submitTool) {
  Briefing withInstruction(String other) {
    return new Briefing(other, tools, submitTool);
  }

  Briefing withTools(List<ToolSpec> others) {
    return new Briefing(instruction, others, submitTool);
  }

  Briefing withSubmitTool(ToolSpec given) {
    return new Briefing(instruction, tools, Optional.of(given));
  }
}
