package io.ladle.embedded;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hop.core.HopEnvironment;
import org.apache.hop.core.Result;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.parameters.INamedParameterDefinitions;
import org.apache.hop.core.parameters.INamedParameters;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.core.variables.Variables;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.metadata.serializer.memory.MemoryMetadataProvider;
import org.apache.hop.pipeline.Pipeline;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.config.PipelineRunConfiguration;
import org.apache.hop.pipeline.engines.local.LocalPipelineEngine;
import org.apache.hop.pipeline.engines.local.LocalPipelineRunConfiguration;
import org.apache.hop.workflow.Workflow;
import org.apache.hop.workflow.WorkflowMeta;
import org.apache.hop.workflow.config.WorkflowRunConfiguration;
import org.apache.hop.workflow.engines.local.LocalWorkflowEngine;
import org.apache.hop.workflow.engines.local.LocalWorkflowRunConfiguration;

/** Runs one workflow or pipeline on Hop's local engine, with no project. */
public final class EmbeddedHop {
  /** The name that the run configurations have in a new Hop project. */
  private static final String RUN_CONFIGURATION = "local";

  private EmbeddedHop() {}

  /** Takes the file, then any number of NAME=VALUE. */
  public static void main(String[] arguments) {
    Map<String, String> values = new HashMap<>();
    for (String argument : Arrays.copyOfRange(arguments, 1, arguments.length)) {
      int equals = argument.indexOf('=');
      values.put(argument.substring(0, equals), argument.substring(equals + 1));
    }
    try {
      HopEnvironment.init();
      System.exit(run(arguments[0], values) ? 0 : 1);
    } catch (HopException failure) {
      System.err.println(String.valueOf(failure.getMessage()).strip());
      System.exit(2);
    }
  }

  private static boolean run(String file, Map<String, String> values) throws HopException {
    if (file.endsWith(".hwf")) {
      Result result = workflow(file, values).startExecution();
      return result.isResult() && result.getNrErrors() == 0;
    }
    Pipeline pipeline = pipeline(file, values);
    pipeline.execute();
    pipeline.waitUntilFinished();
    return pipeline.getResult().getNrErrors() == 0;
  }

  public static Workflow workflow(String file, Map<String, String> values) throws HopException {
    IHopMetadataProvider metadata = createMetadata();
    WorkflowMeta design = new WorkflowMeta(Variables.getADefaultVariableSpace(), file, metadata);
    Workflow workflow = new LocalWorkflowEngine(design);
    workflow.setMetadataProvider(metadata);
    workflow.initializeFrom(null);
    design.setInternalHopVariables(workflow);
    pass(values, design, workflow);
    return workflow;
  }

  public static Pipeline pipeline(String file, Map<String, String> values) throws HopException {
    IHopMetadataProvider metadata = createMetadata();
    IVariables variables = Variables.getADefaultVariableSpace();
    PipelineMeta design = new PipelineMeta(file, metadata, variables);
    Pipeline pipeline = new LocalPipelineEngine(design, variables, null);
    pipeline.setMetadataProvider(metadata);
    design.setInternalHopVariables(pipeline);
    pass(values, design, pipeline);
    return pipeline;
  }

  /** The run configurations that the Pipeline and Workflow actions require. */
  private static IHopMetadataProvider createMetadata() throws HopException {
    LocalPipelineRunConfiguration pipelineEngine = new LocalPipelineRunConfiguration();
    pipelineEngine.setEnginePluginId("Local");
    PipelineRunConfiguration pipelineConfiguration = new PipelineRunConfiguration();
    pipelineConfiguration.setName(RUN_CONFIGURATION);
    pipelineConfiguration.setEngineRunConfiguration(pipelineEngine);

    LocalWorkflowRunConfiguration workflowEngine = new LocalWorkflowRunConfiguration();
    workflowEngine.setEnginePluginId("Local");
    WorkflowRunConfiguration workflowConfiguration = new WorkflowRunConfiguration();
    workflowConfiguration.setName(RUN_CONFIGURATION);
    workflowConfiguration.setEngineRunConfiguration(workflowEngine);

    IHopMetadataProvider metadata = new MemoryMetadataProvider();
    metadata.getSerializer(PipelineRunConfiguration.class).save(pipelineConfiguration);
    metadata.getSerializer(WorkflowRunConfiguration.class).save(workflowConfiguration);
    return metadata;
  }

  private static <T extends IVariables & INamedParameters> void pass(
      Map<String, String> values, INamedParameterDefinitions design, T run) throws HopException {
    run.setVariables(values);
    run.copyParametersFromDefinitions(design);
    for (String name : design.listParameters()) {
      if (values.containsKey(name)) {
        run.setParameterValue(name, values.get(name));
      }
    }
    run.activateParameters(run);
  }
}
