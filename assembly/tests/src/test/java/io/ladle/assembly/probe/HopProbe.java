package io.ladle.assembly.probe;

import static java.util.stream.Collectors.toList;

import io.ladle.embedded.EmbeddedHop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hop.core.HopEnvironment;
import org.apache.hop.core.ICheckResult;
import org.apache.hop.core.Result;
import org.apache.hop.core.ResultFile;
import org.apache.hop.core.RowMetaAndData;
import org.apache.hop.core.database.Database;
import org.apache.hop.core.database.DatabaseMeta;
import org.apache.hop.core.injection.bean.BeanInjectionInfo;
import org.apache.hop.core.injection.bean.BeanInjector;
import org.apache.hop.core.plugins.ActionPluginType;
import org.apache.hop.core.plugins.IPlugin;
import org.apache.hop.core.plugins.PluginRegistry;
import org.apache.hop.core.plugins.TransformPluginType;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.RowMeta;
import org.apache.hop.core.row.value.ValueMetaString;
import org.apache.hop.core.xml.XmlHandler;
import org.apache.hop.metadata.serializer.memory.MemoryMetadataProvider;
import org.apache.hop.pipeline.Pipeline;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.ITransformMeta;
import org.apache.hop.pipeline.transform.RowAdapter;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.apache.hop.pipeline.transform.TransformMetaDataCombi;
import org.apache.hop.workflow.Workflow;
import org.apache.hop.workflow.WorkflowMeta;
import org.apache.hop.workflow.action.ActionMeta;
import org.apache.hop.workflow.action.IAction;
import org.w3c.dom.Node;

/** The probe for Hop. */
public final class HopProbe extends Probe {
  public static void main(String[] arguments) throws Exception {
    HopEnvironment.init();
    new HopProbe().serve();
  }

  @Override
  protected void run(String file, boolean isJob) throws Exception {
    Result result =
        isJob
            ? runJob(EmbeddedHop.workflow(file, values))
            : runPipeline(EmbeddedHop.pipeline(file, values));
    answer.put("succeeded", result.getNrErrors() == 0 && (!isJob || result.isResult()));
    for (RowMetaAndData row : result.getRows()) {
      append("result rows", named(row.getRowMeta().getFieldNames(), row.getData()));
    }
    for (ResultFile each : result.getResultFilesList()) {
      append("result files", each.getRow().getString("filename", ""));
      if (each.getFile().getName().getScheme().equals("file") && each.getFile().exists()) {
        append("readable files", each.getRow().getString("filename", ""));
      }
      ResultFile received = new ResultFile(XmlHandler.loadXmlString(each.getXml(), "result-file"));
      if (received.getFile().exists()) {
        append("received files", received.getFile().toString());
      }
      append("received comments", String.valueOf(received.getComment()));
    }
  }

  private Result runJob(Workflow workflow) throws Exception {
    await(workflow::startExecution, workflow::stopExecution);
    return workflow.getResult();
  }

  private Result runPipeline(Pipeline pipeline) throws Exception {
    if (values.containsKey("SINGLE_THREADED")) {
      pipeline.setPipelineType(PipelineMeta.PipelineType.SingleThreaded);
    }
    pipeline.prepareExecution();
    for (TransformMetaDataCombi step : pipeline.getTransforms()) {
      if (step.transformMeta.getTransformPluginId().equals("Dummy")) {
        answer.put(
            step.transformName + " designed",
            fields(
                pipeline.getPipelineMeta().getPrevTransformFields(pipeline, step.transformMeta)));
        step.transform.addRowListener(
            new RowAdapter() {
              @Override
              public void rowReadEvent(IRowMeta layout, Object[] row) {
                answer.put(step.transformName + " fields", fields(layout));
                append(step.transformName, named(layout.getFieldNames(), row));
              }
            });
      }
    }
    pipeline.startThreads();
    await(
        pipeline::waitUntilFinished,
        values.containsKey("SAFELY") ? pipeline::safeStop : pipeline::stopAll);
    return pipeline.getResult();
  }

  private static List<String> fields(IRowMeta layout) {
    return layout.getValueMetaList().stream()
        .map(field -> field.getName() + " " + field.getTypeDesc())
        .collect(toList());
  }

  @Override
  protected void inspect(String file, boolean isJob) throws Exception {
    List<ICheckResult> remarks = new ArrayList<>();
    if (isJob) {
      Workflow run = EmbeddedHop.workflow(file, values);
      WorkflowMeta job = run.getWorkflowMeta();
      answer.put("saved", job.getXml(run));
      answer.put("cloned", ((WorkflowMeta) job.realClone(false)).getXml(run));
      // The clipboard contains each action's XML.
      StringBuilder pasted = new StringBuilder();
      for (ActionMeta action : job.getActions()) {
        Node node = XmlHandler.loadXmlString(action.getXml(), ActionMeta.XML_TAG);
        pasted.append(new ActionMeta(node, run.getMetadataProvider(), run).getXml());
      }
      answer.put("pasted", pasted.toString());
      answer.put("variables", job.getUsedVariables());
      job.getActions().forEach(action -> action.getAction().check(remarks, job, run, null));
    } else {
      Pipeline run = EmbeddedHop.pipeline(file, values);
      PipelineMeta design = run.getPipelineMeta();
      answer.put("saved", design.getXml(run));
      StringBuilder cloned = new StringBuilder();
      for (TransformMeta step : design.getTransforms()) {
        cloned.append(((TransformMeta) step.clone()).getXml());
      }
      answer.put("cloned", cloned.toString());
      StringBuilder pasted = new StringBuilder();
      for (TransformMeta step : design.getTransforms()) {
        Node node = XmlHandler.loadXmlString(step.getXml(), TransformMeta.XML_TAG);
        pasted.append(new TransformMeta(node, run.getMetadataProvider()).getXml());
      }
      answer.put("pasted", pasted.toString());
      answer.put("variables", design.getUsedVariables());
      for (TransformMeta step : design.getTransforms()) {
        step.check(remarks, design, new RowMeta(), new String[0], new String[0], null, run, null);
      }
    }
    remarks.forEach(remark -> append("remarks", remark.getType() + " " + remark.getText()));
  }

  @Override
  protected String inject(String file, boolean isJob, Map<String, List<String>> columns)
      throws Exception {
    if (isJob) {
      IAction template =
          EmbeddedHop.workflow(file, Map.of()).getWorkflowMeta().getAction(1).getAction();
      IAction action = (IAction) template.clone();
      injectInto(action, columns);
      answer.put("template", template.getXml());
      return action.getXml();
    }
    ITransformMeta template =
        EmbeddedHop.pipeline(file, Map.of()).getPipelineMeta().getTransform(0).getTransform();
    ITransformMeta step = (ITransformMeta) template.clone();
    injectInto(step, columns);
    answer.put("template", template.getXml());
    return step.getXml();
  }

  private void injectInto(Object step, Map<String, List<String>> columns) throws Exception {
    BeanInjector<?> injector =
        new BeanInjector<>(new BeanInjectionInfo<>(step.getClass()), new MemoryMetadataProvider());
    for (Map.Entry<String, List<String>> column : columns.entrySet()) {
      List<RowMetaAndData> rows = new ArrayList<>();
      for (String cell : column.getValue()) {
        rows.add(new RowMetaAndData());
        rows.get(rows.size() - 1).addValue(new ValueMetaString("cell"), cell);
      }
      injector.setProperty(step, column.getKey(), rows, "cell");
    }
    for (Map.Entry<String, String> constant : values.entrySet()) {
      injector.setProperty(step, constant.getKey(), null, constant.getValue());
    }
  }

  @Override
  protected String generateSql(String file) throws Exception {
    Pipeline pipeline = EmbeddedHop.pipeline(file, values);
    PipelineMeta design = pipeline.getPipelineMeta();
    DatabaseMeta postgres =
        new DatabaseMeta("db", "POSTGRESQL", "Native", "127.0.0.1", "", "", "", "");
    IRowMeta fields = design.getTransformFields(pipeline, design.getTransform(0));
    return new Database(pipeline, pipeline, postgres)
        .getCreateTableStatement("orders", fields, null, false, null, true);
  }

  @Override
  protected void catalogue() throws Exception {
    PluginRegistry registry = PluginRegistry.getInstance();
    List<IPlugin> plugins = new ArrayList<>(registry.getPlugins(TransformPluginType.class));
    plugins.addAll(registry.getPlugins(ActionPluginType.class));
    for (IPlugin plugin : plugins) {
      String id = plugin.getIds()[0];
      if (id.startsWith("Ladle")) {
        Object meta = registry.loadClass(plugin);
        answer.put(id, List.of(plugin.getName(), plugin.getDescription(), plugin.getCategory()));
        String dialog =
            meta instanceof ITransformMeta
                ? ((ITransformMeta) meta).getDialogClassName()
                : ((IAction) meta).getDialogClassName();
        describe(id, registry.getClassLoader(plugin), plugin.getImageFile(), dialog);
        new BeanInjectionInfo<>(meta.getClass())
            .getProperties()
            .values()
            .forEach(property -> append(id + " injectable", property.getTranslatedDescription()));
      }
    }
  }
}
