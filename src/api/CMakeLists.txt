lakemark_stage(api USES base definition data codegen runner telemetry analysis experiment report)
