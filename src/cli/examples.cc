#include <map>

#include "cli/flags.h"

namespace lakemark {

void AddExamples(CLI::App& app) {
  static const std::map<std::string, std::vector<std::string>> examples = {
      {"run",
       {"tpch -e duckdb -e sqlite", "queries/ --data data/ -e duckdb@1.1.3 -e duckdb@1.5.6",
        "tpch --baseline branch=main --fail-on-regression 10%"}},
      {"portfolio", {"portfolio.yaml --budget 1h"}},
      {"compile", {"tpch -e datafusion --output bundle"}},
      {"import", {"bundle", "benchmark_runs/results/ --label branch=main"}},
      {"generate", {"tpch --scale 1 --format csv --output data"}},
      {"validate", {"terasort sorted/ --scale 1"}},
      {"init", {"queries/ --data data/", "--dbt target/manifest.json"}},
      {"check", {"benchmark.yaml -e spark"}},
      {"compare", {"branch=main latest"}},
      {"regressions", {"--label branch=main --fail-on-regression 5%"}},
      {"analyze", {"latest"}},
      {"report", {"latest --output report.html"}},
      {"show", {"branch=main"}},
      {"sql", {"'select engine_label, query, median(seconds) from timings group by all'"}},
      {"artifact", {"plan latest --query q6"}},
      {"export", {"--output timings.csv"}},
      {"ddl", {"--dialect spark"}},
      {"distill", {"spark-logs/ --output request.yaml"}},
      {"build", {"request.yaml --output my-benchmark"}},
      {"gates", {"my-benchmark"}},
      {"develop", {"spark-logs/ --scale 0.01 --repeat 3 --output my-benchmark"}},
      {"investigate", {"branch=main latest"}},
      {"schema", {"request"}},
      {"skills", {"--install claude"}},
      {"engines", {"--install postgres"}},
      {"doctor", {"-e spark"}},
      {"completion", {"bash"}}};
  for (const auto& [command, tails] : examples) {
    std::string footer = "Try:";
    for (const auto& tail : tails)
      footer.append("\n  lakemark ").append(command).append(" ").append(tail);
    app.get_subcommand(command)->footer(footer);
  }
  app.footer("Try: lakemark run tpch -e duckdb -e sqlite");
}

}  // namespace lakemark
