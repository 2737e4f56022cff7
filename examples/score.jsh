// From the project's root: ./berth jshell examples/score.jsh
// For upstream's tasks, use FlowBench.load(Path.of("test.jsonl")).
var flow = FlowBench.builtIn();
var run = flow.score(Path.of("examples/predictions.csv"));
run

// Why did a task lose its point?
run.failures().get(0)

// One answer needs no file.
flow.iterator().next().verifier().verify(Submission.of("usd"))
