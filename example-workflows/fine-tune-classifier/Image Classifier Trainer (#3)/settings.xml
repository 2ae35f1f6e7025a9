<?xml version="1.0" encoding="UTF-8"?>
<config xmlns="http://www.knime.org/2008/09/XMLConfig" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.knime.org/2008/09/XMLConfig http://www.knime.org/XMLConfig_2008_09.xsd" key="settings.xml">
    <config key="flow_stack"/>
    <config key="internal_node_subsettings">
        <entry key="memory_policy" type="xstring" value="CacheSmallInMemory"/>
    </config>
    <config key="model">
        <entry key="frozen_layers" type="xstring" value=""/>
        <entry key="name" type="xstring" value="classifier"/>
        <entry key="epochs" type="xint" value="10"/>
        <entry key="seed" type="xint" value="1"/>
        <entry key="backend" type="xstring" value="auto"/>
    </config>
    <config key="variables">
        <entry key="version" type="xstring" value="V_2019_09_13"/>
        <config key="tree">
            <config key="frozen_layers">
                <entry key="used_variable" type="xstring" value="frozen_layers"/>
                <entry key="exposed_variable" type="xstring" isnull="true" value=""/>
            </config>
            <config key="epochs">
                <entry key="used_variable" type="xstring" value="epochs"/>
                <entry key="exposed_variable" type="xstring" isnull="true" value=""/>
            </config>
            <config key="seed">
                <entry key="used_variable" type="xstring" value="seed"/>
                <entry key="exposed_variable" type="xstring" isnull="true" value=""/>
            </config>
            <config key="backend">
                <entry key="used_variable" type="xstring" value="backend"/>
                <entry key="exposed_variable" type="xstring" isnull="true" value=""/>
            </config>
        </config>
    </config>
    <config key="nodeAnnotation">
        <entry key="text" type="xstring" value="Keeps its best epoch"/>
        <entry key="contentType" type="xstring" value="text/plain"/>
        <entry key="bgcolor" type="xint" value="16777215"/>
        <entry key="x-coordinate" type="xint" value="195"/>
        <entry key="y-coordinate" type="xint" value="370"/>
        <entry key="width" type="xint" value="140"/>
        <entry key="height" type="xint" value="34"/>
        <entry key="alignment" type="xstring" value="CENTER"/>
        <entry key="borderSize" type="xint" value="0"/>
        <entry key="borderColor" type="xint" value="0"/>
        <entry key="defFontSize" type="xint" value="-1"/>
        <entry key="annotation-version" type="xint" value="20230412"/>
        <config key="styles"/>
    </config>
    <entry key="state" type="xstring" value="IDLE"/>
    <entry key="factory" type="xstring" value="org.ventral.knime.factories.ImageClassifierTrainerFactory"/>
    <entry key="node-name" type="xstring" value="Image Classifier Trainer"/>
    <entry key="node-bundle-name" type="xstring" value="Ventral"/>
    <entry key="node-bundle-symbolic-name" type="xstring" value="org.ventral.knime"/>
    <entry key="node-bundle-vendor" type="xstring" value="Ventral"/>
    <entry key="node-feature-name" type="xstring" value="Ventral"/>
    <entry key="node-feature-symbolic-name" type="xstring" value="org.ventral.feature.feature.group"/>
    <entry key="node-feature-vendor" type="xstring" value="Ventral"/>
    <entry key="hasContent" type="xboolean" value="false"/>
    <config key="ports">
        <config key="port_1">
            <entry key="index" type="xint" value="1"/>
            <entry key="port_dir_location" type="xstring" isnull="true" value=""/>
        </config>
        <config key="port_2">
            <entry key="index" type="xint" value="2"/>
            <entry key="port_dir_location" type="xstring" isnull="true" value=""/>
        </config>
        <config key="port_3">
            <entry key="index" type="xint" value="3"/>
            <entry key="port_dir_location" type="xstring" isnull="true" value=""/>
        </config>
        <config key="port_4">
            <entry key="index" type="xint" value="4"/>
            <entry key="port_dir_location" type="xstring" isnull="true" value=""/>
        </config>
    </config>
    <config key="filestores">
        <entry key="file_store_location" type="xstring" isnull="true" value=""/>
        <entry key="file_store_id" type="xstring" isnull="true" value=""/>
    </config>
</config>
