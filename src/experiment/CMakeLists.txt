lakemark_stage(experiment USES base codegen data runner telemetry verify analysis)
