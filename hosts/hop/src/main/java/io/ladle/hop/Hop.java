package io.ladle.hop;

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
import org.apache.hop.core.CheckResult;
import org.apache.hop.core.Const;
import org.apache.hop.core.ICheckResult;
import org.apache.hop.core.ICheckResultSource;
import org.apache.hop.core.ResultFile;
import org.apache.hop.core.encryption.Encr;
import org.apache.hop.core.exception.HopXmlException;
import org.apache.hop.core.logging.ILogChannel;
import org.apache.hop.core.logging.ILoggingObject;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.core.variables.Variables;
import org.apache.hop.core.vfs.HopVfs;
import org.apache.hop.pipeline.engine.IPipelineEngine;
import org.apache.hop.workflow.ActionResult;
import org.apache.hop.workflow.action.ActionMeta;
import org.apache.hop.workflow.engine.IWorkflowEngine;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;

/** What Hop lends to a component: variables, passwords, log, files and the start of the run. */
public final class Hop {
  public static final Passwords PASSWORDS =
      new HostPasswords(
          Encr::encryptPassword,
          Encr::encryptPasswordIfNotUsingVariables,
          Encr::decryptPasswordOptionallyEncrypted);

  private Hop() {}

  /** A run for a dialog, starting now. */
  public static Run run(IVariables variables, Log log, Cancellation cancellation) {
    return run(environment(variables), variables, log, cancellation);
  }

  /** The variables of a design, starting now. */
  public static Environment environment(IVariables variables) {
    return new Environment(variables::getVariable, PASSWORDS, Instant.now());
  }

  /** The run of a transform or action that is being executed. */
  static <T extends IVariables & ILoggingObject> Run run(T running, ILogChannel log) {
    return run(
        new Environment(running::getVariable, PASSWORDS, startOf(running)),
        running,
        new HostLog(log::logError, log::logBasic, line -> logDetail(log, line)),
        new Cancellation());
  }

  private static Run run(
      Environment environment, IVariables variables, Log log, Cancellation cancellation) {
    return new Run(
        environment,
        log,
        cancellation,
        Path.of(Const.HOP_CONFIG_FOLDER),
        new HostVfs(
            () -> HopVfs.getFileSystemManager(variables),
            uri -> HopVfs.getFileObject(uri, variables)));
  }

  static Values read(Binding binding, Node node) throws HopXmlException {
    try {
      return FormXml.read(binding.form(), node, PASSWORDS);
    } catch (LadleException refused) {
      throw new HopXmlException(LadleException.describe(refused), refused);
    }
  }

  static void verify(
      Form form,
      Values values,
      IVariables variables,
      ICheckResultSource source,
      List<ICheckResult> remarks) {
    Design.verify(
        form,
        values,
        environment(variables),
        (severity, text) -> remarks.add(new CheckResult(severity.code(), text, source)));
  }

  /** Returns a run that references only a copy of the variables, for result files to retain. */
  static Run createDetachedRun(IVariables variables) {
    IVariables snapshot = new Variables();
    snapshot.copyFrom(variables);
    return run(snapshot, Log.NONE, new Cancellation());
  }

  static ResultFile resultFile(
      FileReference reference, Run detachedRun, String parent, String origin) {
    ResultFile file =
        new ResultFile(
            ResultFile.FILE_TYPE_GENERAL,
            ResultFiles.createFileObject(reference, HopVfs.getFileSystemManager(), detachedRun),
            parent,
            origin) {
          @Override
          public String getXml() {
            FileObject safe = ResultFiles.safeToResolve(getFile());
            ResultFile sent = new ResultFile(FILE_TYPE_GENERAL, safe, parent, origin);
            sent.setComment(getComment());
            return sent.getXml();
          }
        };
    file.setComment(ResultFiles.formatComment(reference));
    return file;
  }

  private static Instant startOf(ILoggingObject running) {
    Date outermost = new Date();
    for (ILoggingObject level = running; level != null; level = level.getParent()) {
      Date start = null;
      if (level instanceof IWorkflowEngine<?> workflow) {
        start = startOfRound(workflow);
      } else if (level instanceof IPipelineEngine<?> pipeline) {
        start = pipeline.getExecutionStartDate();
      }
      outermost = Objects.requireNonNullElse(start, outermost);
    }
    return outermost.toInstant();
  }

  /** A Start action may wait for its hour and repeat daily, and each round is a run of its own. */
  private static @Nullable Date startOfRound(IWorkflowEngine<?> workflow) {
    ActionMeta start = workflow.getWorkflowMeta().findStart();
    return workflow.getActionResults().stream()
        .filter(done -> start != null && start.getName().equals(done.getActionName()))
        .map(ActionResult::getLogDate)
        .max(Comparator.naturalOrder())
        .orElse(workflow.getExecutionStartDate());
  }

  /** Hop reads its whole configuration for each line, even for one that it then drops. */
  private static void logDetail(ILogChannel log, String line) {
    if (log.isDetailed()) {
      log.logDetailed(line);
    }
  }
}
