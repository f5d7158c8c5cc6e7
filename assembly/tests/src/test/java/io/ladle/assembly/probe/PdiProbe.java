package io.ladle.assembly.probe;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.pentaho.di.core.CheckResultInterface;
import org.pentaho.di.core.KettleEnvironment;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.ResultFile;
import org.pentaho.di.core.RowMetaAndData;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.injection.bean.BeanInjectionInfo;
import org.pentaho.di.core.injection.bean.BeanInjector;
import org.pentaho.di.core.plugins.JobEntryPluginType;
import org.pentaho.di.core.plugins.PluginInterface;
import org.pentaho.di.core.plugins.PluginRegistry;
import org.pentaho.di.core.plugins.StepPluginType;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaString;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.job.Job;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.job.entry.JobEntryInterface;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.repository.RepositoryDirectoryInterface;
import org.pentaho.di.repository.kdr.KettleDatabaseRepository;
import org.pentaho.di.repository.kdr.KettleDatabaseRepositoryMeta;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.RowAdapter;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.step.StepMetaInterface;

/** The probe for PDI, in the API that 9.4, 10.2 and 11.0 have in common. */
public final class PdiProbe extends Probe {
  private Repository repository;

  public static void main(String[] arguments) throws Exception {
    KettleEnvironment.init();
    new PdiProbe().serve();
  }

  @Override
  protected void run(String file, boolean isJob) throws Exception {
    Result result =
        isJob ? runJob(new JobMeta(file, null)) : runTransformation(new TransMeta(file));
    answer.put("succeeded", result.getNrErrors() == 0 && (!isJob || result.getResult()));
    for (RowMetaAndData row : result.getRows()) {
      append("result rows", named(row.getRowMeta().getFieldNames(), row.getData()));
    }
    for (ResultFile each : result.getResultFilesList()) {
      append("result files", each.getRow().getString("filename", ""));
      if (each.getFile().getName().getScheme().equals("file") && each.getFile().exists()) {
        append("readable files", each.getRow().getString("filename", ""));
      }
      ResultFile received = new ResultFile(XMLHandler.loadXMLString(each.getXML(), "result-file"));
      if (received.getFile().exists()) {
        append("received files", received.getFile().toString());
      }
      append("received comments", String.valueOf(received.getComment()));
    }
  }

  private Result runJob(JobMeta design) throws Exception {
    Job job = new Job(null, design);
    job.initializeVariablesFrom(null);
    design.setInternalKettleVariables(job);
    values.forEach(job::setVariable);
    job.start();
    await(job::waitUntilFinished, job::stopAll);
    job.join();
    return job.getResult();
  }

  private Result runTransformation(TransMeta design) throws Exception {
    values.forEach(design::setVariable);
    if (values.containsKey("SINGLE_THREADED")) {
      design.setTransformationType(TransMeta.TransformationType.SerialSingleThreaded);
    }
    Trans trans = new Trans(design);
    trans.setSafeModeEnabled(true);
    trans.prepareExecution(null);
    for (StepMetaDataCombi step : trans.getSteps()) {
      if (step.stepMeta.getStepID().equals("Dummy")) {
        answer.put(step.stepname + " designed", fields(design.getPrevStepFields(step.stepMeta)));
        step.step.addRowListener(
            new RowAdapter() {
              @Override
              public void rowReadEvent(RowMetaInterface layout, Object[] row) {
                answer.put(step.stepname + " fields", fields(layout));
                append(step.stepname, named(layout.getFieldNames(), row));
              }
            });
      }
    }
    trans.startThreads();
    await(
        trans::waitUntilFinished, values.containsKey("SAFELY") ? trans::safeStop : trans::stopAll);
    return trans.getResult();
  }

  private static List<String> fields(RowMetaInterface layout) {
    return layout.getValueMetaList().stream()
        .map(f -> f.getName() + " " + f.getTypeDesc() + (f.isStorageNormal() ? "" : " lazy"))
        .collect(toList());
  }

  @Override
  protected void inspect(String file, boolean isJob) throws Exception {
    List<CheckResultInterface> remarks = new ArrayList<>();
    RepositoryDirectoryInterface root = repository().loadRepositoryDirectoryTree();
    if (isJob) {
      JobMeta job = new JobMeta(file, null);
      answer.put("saved", job.getXML());
      answer.put("cloned", ((JobMeta) job.realClone(false)).getXML());
      answer.put("variables", job.getUsedVariables());
      job.getJobCopies().forEach(copy -> copy.getEntry().check(remarks, job, job, null, null));
      job.setRepositoryDirectory(root);
      repository.save(job, "", null, true);
      answer.put("stored", repository.loadJob(job.getName(), root, null, null).getXML());
    } else {
      TransMeta trans = new TransMeta(file);
      answer.put("saved", trans.getXML());
      answer.put("cloned", ((TransMeta) trans.realClone(false)).getXML());
      answer.put("variables", trans.getUsedVariables());
      for (StepMeta step : trans.getSteps()) {
        step.check(
            remarks, trans, new RowMeta(), new String[0], new String[0], null, trans, null, null);
      }
      trans.setRepositoryDirectory(root);
      repository.save(trans, "", null, true);
      answer.put(
          "stored",
          repository.loadTransformation(trans.getName(), root, null, true, null).getXML());
    }
    remarks.forEach(remark -> append("remarks", remark.getType() + " " + remark.getText()));
  }

  /** A database repository, which unlike a file repository stores attributes and not XML. */
  private Repository repository() throws Exception {
    if (repository == null) {
      // PDI 9.4 asks for longer columns than its own H2 allows.
      String database = "mem:r;DB_CLOSE_DELAY=-1;TRUNCATE_LARGE_LENGTH=TRUE";
      DatabaseMeta h2 = new DatabaseMeta("h2", "H2", "Native", "", database, "-1", "sa", "");
      KettleDatabaseRepository created = new KettleDatabaseRepository();
      created.init(new KettleDatabaseRepositoryMeta("KettleDatabaseRepository", "r", "", h2));
      created.connectionDelegate.connect(true, true);
      created.createRepositorySchema(null, false, new ArrayList<>(), false);
      created.disconnect();
      created.connect("admin", "admin");
      repository = created;
    }
    return repository;
  }

  @Override
  protected String inject(String file, boolean isJob, Map<String, List<String>> columns)
      throws Exception {
    if (isJob) {
      JobEntryInterface template = new JobMeta(file, null).getJobEntry(1).getEntry();
      JobEntryInterface entry = (JobEntryInterface) template.clone();
      injectInto(entry, columns);
      answer.put("template", template.getXML());
      return entry.getXML();
    }
    StepMetaInterface template = new TransMeta(file).getStep(0).getStepMetaInterface();
    StepMetaInterface step = (StepMetaInterface) template.clone();
    injectInto(step, columns);
    answer.put("template", template.getXML());
    return step.getXML();
  }

  private void injectInto(Object step, Map<String, List<String>> columns) throws Exception {
    BeanInjector injector = new BeanInjector(new BeanInjectionInfo(step.getClass()));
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
    return new TransMeta(file).getSQLStatementsString();
  }

  @Override
  protected void catalogue() throws Exception {
    PluginRegistry registry = PluginRegistry.getInstance();
    List<PluginInterface> plugins = new ArrayList<>(registry.getPlugins(StepPluginType.class));
    plugins.addAll(registry.getPlugins(JobEntryPluginType.class));
    for (PluginInterface plugin : plugins) {
      String id = plugin.getIds()[0];
      if (id.startsWith("Ladle")) {
        Object meta = registry.loadClass(plugin);
        answer.put(id, List.of(plugin.getName(), plugin.getDescription(), plugin.getCategory()));
        String dialog =
            meta instanceof StepMetaInterface
                ? ((StepMetaInterface) meta).getDialogClassName()
                : ((JobEntryInterface) meta).getDialogClassName();
        describe(id, registry.getClassLoader(plugin), plugin.getImageFile(), dialog);
        new BeanInjectionInfo(meta.getClass())
            .getProperties()
            .values()
            .forEach(property -> append(id + " injectable", property.getDescription()));
      }
    }
  }
}
