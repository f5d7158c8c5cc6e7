package io.ladle.generator;

import io.ladle.host.Binding;
import io.ladle.pipeline.Component;
import io.ladle.pipeline.Step;
import java.text.MessageFormat;

/** What differs between the hosts' annotated classes. */
enum Host {
  PDI("io.ladle.pdi", "org.pentaho.di.core") {
    @Override
    String baseClass(Component component) {
      return component instanceof Step ? "LadleStepMeta" : "LadleJobEntry";
    }

    @Override
    String annotations(Component component) {
      String category =
          component instanceof Step
              ? "org.pentaho.di.trans.step:BaseStep.Category." + direction(component)
              : "org.pentaho.di.job:JobCategory.Category.FileTransfer";
      // Whichever class is asked for first decides how the folder's loader treats Bowl.
      return "@org.pentaho.di.core.plugins.ParentFirst(\n"
          + "    patterns = \"org\\\\.pentaho\\\\.di\\\\.core\\\\.bowl\\\\..*\")\n"
          + registration(component instanceof Step ? "Step" : "JobEntry", component, "", category)
          + ",\n    i18nPackageName = \""
          + pluginPackage()
          + "\")\n";
    }
  },

  HOP("io.ladle.hop", "org.apache.hop.core") {
    @Override
    String baseClass(Component component) {
      return component instanceof Step ? "LadleTransformMeta" : "LadleAction";
    }

    @Override
    String annotations(Component component) {
      String category =
          component instanceof Step
              ? "org.apache.hop.pipeline.transform:BaseTransform.Category." + direction(component)
              : "org.apache.hop.workflow:ActionCategory.Category.FileTransfer";
      return registration(
              component instanceof Step ? "Transform" : "Action", component, "i18n::", category)
          + (component instanceof Step ? ",\n    excludedEngines = {\"Beam*\", \"Spark*\"}" : "")
          + ")\n";
    }
  };

  final String adapterPackage;
  final String corePackage;

  Host(String adapterPackage, String corePackage) {
    this.adapterPackage = adapterPackage;
    this.corePackage = corePackage;
  }

  abstract String baseClass(Component component);

  abstract String annotations(Component component);

  String pluginPackage() {
    return adapterPackage + ".plugin";
  }

  /** The annotation that puts a component into the palette, without its closing bracket. */
  String registration(String type, Component component, String keyPrefix, String category) {
    return MessageFormat.format(
        """
        @{0}.annotations.{1}(
            id = "{2}",
            name = "{3}{2}.name",
            description = "{3}{2}.description",
            image = "io/ladle/ui/icons/{2}.svg",
            categoryDescription = "i18n:{4}"\
        """,
        corePackage, type, component.form().id(), keyPrefix, category);
  }

  private static String direction(Component step) {
    return Binding.isOutput(step.form()) ? "Output" : "Input";
  }
}
