<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.knime.workbench.repository.categories">
    <category path="/" level-id="ventral" name="Ventral" icon="icons/ventral.png" description="How brain-like is a vision model?"/>
    <category path="/ventral" level-id="doom" name="Doom" icon="icons/DoomPlayer.png"/>
    <category path="/ventral" level-id="data" name="Data" icon="icons/ImageReader.png" after="doom"/>
    <category path="/ventral" level-id="models" name="Models" icon="icons/ActivationExtractor.png" after="data"/>
    <category path="/ventral" level-id="analysis" name="Analysis" icon="icons/NeuralPredictivity.png" after="models"/>
    <category path="/ventral" level-id="results" name="Results" icon="icons/ResultWriter.png" after="analysis"/>
  </extension>
  <extension point="org.knime.workbench.repository.nodes">
    <node category-path="/ventral/doom" factory-class="org.ventral.knime.factories.DoomEnvironmentFactory"/>
    <node category-path="/ventral/doom" factory-class="org.ventral.knime.factories.DoomPlayerFactory"/>
    <node category-path="/ventral/data" factory-class="org.ventral.knime.factories.NeuralDataReaderFactory"/>
    <node category-path="/ventral/data" factory-class="org.ventral.knime.factories.ImageReaderFactory"/>
    <node category-path="/ventral/data" factory-class="org.ventral.knime.factories.FeatureReaderFactory"/>
    <node category-path="/ventral/data" factory-class="org.ventral.knime.factories.RdmReaderFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.DqnTrainerFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.PpoTrainerFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.AgentTrainerFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.ImageClassifierTrainerFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.ImageClassifierPredictorFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.ModelReaderFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.ModelWriterFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.BatchNormCalibratorFactory"/>
    <node category-path="/ventral/models" factory-class="org.ventral.knime.factories.ActivationExtractorFactory"/>
    <node category-path="/ventral/analysis" factory-class="org.ventral.knime.factories.NeuralPredictivityFactory"/>
    <node category-path="/ventral/analysis" factory-class="org.ventral.knime.factories.BandedRidgeFactory"/>
    <node category-path="/ventral/analysis" factory-class="org.ventral.knime.factories.RepresentationalSimilarityFactory"/>
    <node category-path="/ventral/analysis" factory-class="org.ventral.knime.factories.RdmComparisonFactory"/>
    <node category-path="/ventral/analysis" factory-class="org.ventral.knime.factories.AdversarialGraphFactory"/>
    <node category-path="/ventral/results" factory-class="org.ventral.knime.factories.ModelComparisonFactory"/>
    <node category-path="/ventral/results" factory-class="org.ventral.knime.factories.ResultWriterFactory"/>
  </extension>
  <extension point="org.knime.core.PortType">
    <portType
        name="Ventral Model"
        color="#6a3d9a"
        objectClass="org.ventral.knime.port.ModelPortObject"
        objectSerializer="org.ventral.knime.port.ModelPortObject$Serializer"
        specClass="org.ventral.knime.port.ArtifactPortObjectSpec"
        specSerializer="org.ventral.knime.port.ArtifactPortObjectSpec$Serializer"/>
    <portType
        name="Ventral Environment"
        color="#b15928"
        objectClass="org.ventral.knime.port.EnvironmentPortObject"
        objectSerializer="org.ventral.knime.port.EnvironmentPortObject$Serializer"
        specClass="org.ventral.knime.port.ArtifactPortObjectSpec"
        specSerializer="org.ventral.knime.port.ArtifactPortObjectSpec$Serializer"/>
  </extension>
  <extension point="org.knime.core.DataType">
    <DataType cellClass="org.ventral.knime.table.FloatVectorCell">
      <serializer
          cellClass="org.ventral.knime.table.FloatVectorCell"
          serializerClass="org.ventral.knime.table.FloatVectorCell$Serializer"/>
    </DataType>
    <DataType cellClass="org.ventral.knime.table.PictureCell">
      <serializer
          cellClass="org.ventral.knime.table.PictureCell"
          serializerClass="org.ventral.knime.table.PictureCell$Serializer"/>
    </DataType>
  </extension>
</plugin>
