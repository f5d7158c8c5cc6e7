package io.ladle.pdi;

import io.ladle.host.Binding;
import io.ladle.host.Design;
import io.ladle.host.HostLog;
import io.ladle.host.HostPasswords;
import io.ladle.host.HostVfs;
import io.ladle.host.ResultFiles;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Run;
import io.ladle.settings.Environment;
import io.ladle.settings.Form;
import io.ladle.settings.FormXml;
import io.ladle.settings.LadleException;
import io.ladle.settings.Passwords;
import io.ladle.settings.Values;
import io.ladle.storage.Cancellation;
import io.ladle.storage.Log;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.FileSystemManager;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.CheckResult;
import org.pentaho.di.core.CheckResultInterface;
import org.pentaho.di.core.CheckResultSourceInterface;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.ResultFile;
import org.pentaho.di.core.encryption.Encr;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.LogChannelInterface;
import org.pentaho.di.core.logging.LoggingObjectInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.core.variables.Variables;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.job.Job;
import org.pentaho.di.job.JobEntryResult;
import org.pentaho.di.job.entry.JobEntryCopy;
import org.pentaho.di.trans.Trans;

/** What PDI lends to a component: variables, passwords, log, files and the start of the run. */
public final class Pdi {
  public static final Passwords PASSWORDS =
      new HostPasswords(
          Encr::encryptPassword,
          Encr::encryptPasswordIfNotUsingVariables,
          Encr::decryptPasswordOptionallyEncrypted);

  /** The one attribute under which a repository keeps a component's XML. */
  static final String ATTRIBUTE = FormXml.ELEMENT;

  private Pdi() {}

  /** A run for a dialog, starting now. */
  public static Run run(VariableSpace space, Log log, Cancellation cancellation) {
    return run(environment(space), space, log, cancellation);
  }

  /** The variables of a design, starting now. */
  public static Environment environment(VariableSpace space) {
    return new Environment(space::getVariable, PASSWORDS, Instant.now());
  }

  /** The run of a step or entry that is being executed. */
  static <T extends VariableSpace & LoggingObjectInterface> Run run(
      T running, LogChannelInterface log) {
    return run(
        new Environment(running::getVariable, PASSWORDS, startOf(running)),
        running,
        new HostLog(log::logError, log::logBasic, log::logDetailed),
        new Cancellation());
  }

  private static Run run(
      Environment environment, VariableSpace space, Log log, Cancellation cancellation) {
    return new Run(
        environment,
        log,
        cancellation,
        Path.of(Const.getKettleDirectory()),
        new HostVfs(Pdi::fileSystems, uri -> KettleVFS.getFileObject(uri, space)));
  }

  static Values readAttribute(Binding binding, @Nullable String xml) throws KettleException {
    try {
      return xml == null ? Values.EMPTY : FormXml.read(binding.form(), xml, PASSWORDS);
    } catch (LadleException refused) {
      throw new KettleException(LadleException.describe(refused), refused);
    }
  }

  static void verify(
      Form form,
      Values values,
      VariableSpace space,
      CheckResultSourceInterface source,
      List<CheckResultInterface> remarks) {
    Design.verify(
        form,
        values,
        environment(space),
        (severity, text) -> remarks.add(new CheckResult(severity.code(), text, source)));
  }

  /** Returns a run that references only a copy of the variables, for result files to retain. */
  static Run createDetachedRun(VariableSpace variables) {
    Variables snapshot = new Variables();
    snapshot.copyVariablesFrom(variables);
    return run(snapshot, Log.NONE, new Cancellation());
  }

  static ResultFile resultFile(
      FileReference reference, Run detachedRun, String parent, String origin) {
    ResultFile file =
        new ResultFile(
            ResultFile.FILE_TYPE_GENERAL,
            ResultFiles.createFileObject(reference, fileSystems(), detachedRun),
            parent,
            origin) {
          @Override
          public String getXML() {
            FileObject safe = ResultFiles.safeToResolve(getFile());
            ResultFile sent = new ResultFile(FILE_TYPE_GENERAL, safe, parent, origin);
            sent.setComment(getComment());
            return sent.getXML();
          }
        };
    file.setComment(ResultFiles.formatComment(reference));
    return file;
  }

  private static FileSystemManager fileSystems() {
    return KettleVFS.getInstance().getFileSystemManager();
  }

  /** Kettle's "current date" is when a run began. Its "start date" is 1900, or the last run. */
  private static Instant startOf(LoggingObjectInterface running) {
    Date outermost = new Date();
    for (LoggingObjectInterface level = running; level != null; level = level.getParent()) {
      Date start = null;
      if (level instanceof Job) {
        start = startOfRound((Job) level);
      } else if (level instanceof Trans) {
        start = ((Trans) level).getCurrentDate();
      }
      outermost = Objects.requireNonNullElse(start, outermost);
    }
    return outermost.toInstant();
  }

  /** A Start entry may wait for its hour and repeat daily, and each round is a run of its own. */
  private static @Nullable Date startOfRound(Job job) {
    JobEntryCopy start = job.getJobMeta().findStart();
    return job.getJobEntryResults().stream()
        .filter(done -> start != null && start.getName().equals(done.getJobEntryName()))
        .map(JobEntryResult::getLogDate)
        .max(Comparator.naturalOrder())
        .orElse(job.getCurrentDate());
  }
}
