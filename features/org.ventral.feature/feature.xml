<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.ventral.feature" label="Ventral" version="0.1.0" provider-name="Ventral">
  <description>Nodes that train vision models, and measure how well they predict recorded neurons.</description>
  <requires>
    <import plugin="org.knime.core" version="5.8.0" match="compatible"/>
  </requires>
  <plugin id="org.ventral.libs" version="0.0.0" unpack="true"/>
  <plugin id="org.ventral.core" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.model" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.backend.onednn" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.backend.onnx" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.doom" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.learn" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.neuro" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.formats" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.report" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.node.api" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.nodes" version="0.0.0" unpack="false"/>
  <plugin id="org.ventral.knime" version="0.0.0" unpack="false"/>
</feature>
