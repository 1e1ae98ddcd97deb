<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
    <context>
        <name>Countersign</name>
        <message>
            <source> ({conditions})</source>
            <translation>符合“{conditions}”的</translation>
        </message>
        <message>
            <source> and </source>
            <translation>和</translation>
        </message>
        <message>
            <source> for {names}</source>
            <translation>{names}的</translation>
        </message>
        <message>
            <source> for {names} in {period}</source>
            <translation>{period}{names}的</translation>
        </message>
        <message>
            <source> for {names}, {period}</source>
            <translation>{period}{names}的</translation>
        </message>
        <message>
            <source> in {period}</source>
            <translation>{period}</translation>
        </message>
        <message>
            <source> or </source>
            <translation>或</translation>
        </message>
        <message>
            <source>(A picture, sound or file, which is not shown.)</source>
            <translation>（图片、声音或文件，未显示。）</translation>
        </message>
        <message>
            <source>(content erased)</source>
            <translation>（内容已清除）</translation>
        </message>
        <message>
            <source>(empty)</source>
            <translation>（空）</translation>
        </message>
        <message>
            <source>+ Add</source>
            <translation>+ 添加</translation>
        </message>
        <message>
            <source>+ Add a condition</source>
            <translation>+ 添加条件</translation>
        </message>
        <message>
            <source>+ Add a condition or another field</source>
            <translation>+ 添加条件或其他字段</translation>
        </message>
        <message>
            <source>+ Add a usual condition</source>
            <translation>+ 添加默认条件</translation>
        </message>
        <message>
            <source>+ Count only some rows</source>
            <translation>+ 只统计部分行</translation>
        </message>
        <message>
            <source>+ New conversation</source>
            <translation>+ 新建对话</translation>
        </message>
        <message>
            <source>, </source>
            <translation>、</translation>
        </message>
        <message>
            <source>, against {period}</source>
            <translation>（对比{period}）</translation>
        </message>
        <message>
            <source>, {period}</source>
            <translation>{period}的</translation>
        </message>
        <message>
            <source>--kind and --name are for a model on a server.</source>
            <translation>--kind 和 --name 仅用于服务器上的模型。</translation>
        </message>
        <message>
            <source>1 row read</source>
            <translation>已读取 1 行</translation>
        </message>
        <message>
            <source>1 step</source>
            <translation>1个步骤</translation>
        </message>
        <message>
            <source>1 total row was left out.</source>
            <translation>已排除 1 个合计行。</translation>
        </message>
        <message>
            <source>3 slides</source>
            <translation>三页汇报</translation>
        </message>
        <message>
            <source>; </source>
            <translation>；</translation>
        </message>
        <message>
            <source>= {formula}, shown as a percentage</source>
            <translation>= {formula}，以百分比显示</translation>
        </message>
        <message>
            <source>A CRM, a BI system, a database or your mail. You see only what you may see there.</source>
            <translation>CRM、BI 系统、数据库或邮箱。您在其中的权限不变，只能看到有权查看的内容。</translation>
        </message>
        <message>
            <source>A GGUF file, on this computer or a share. It is the model in use, and no other can be chosen.</source>
            <translation>这台电脑或共享位置上的 GGUF 文件。它就是所用的模型，不能另选。</translation>
        </message>
        <message>
            <source>A JSON file of the company's words, measures and fiscal year. They win over a person's own.</source>
            <translation>包含公司用语、指标和财年的 JSON 文件，优先于个人的设置。</translation>
        </message>
        <message>
            <source>A Metabase administrator makes one under Admin settings, Authentication, API keys.</source>
            <translation>由 Metabase 管理员在“管理员设置 &gt; 认证 &gt; API 密钥”中创建。</translation>
        </message>
        <message>
            <source>A backup cannot be kept inside its workspace.</source>
            <translation>备份不能放在它的工作区里。</translation>
        </message>
        <message>
            <source>A calculation needs at least one figure from a result.</source>
            <translation>计算至少需要一个来自查询结果的数值。</translation>
        </message>
        <message>
            <source>A call's status cannot be read, so planned calls count too.</source>
            <translation>无法读取拜访的状态，因此已计划的拜访也计算在内。</translation>
        </message>
        <message>
            <source>A cell in “{file}” is longer than {most:,} characters, or a quotation mark is never closed.</source>
            <translation>“{file}”中有单元格超过 {most:,} 个字符，或有引号未闭合。</translation>
        </message>
        <message>
            <source>A cell's whole text, such as Test account</source>
            <translation>单元格的完整文字，例如“测试客户”</translation>
        </message>
        <message>
            <source>A change must be one UPDATE, DELETE or INSERT … VALUES.</source>
            <translation>更改必须是一条 UPDATE、DELETE 或 INSERT … VALUES。</translation>
        </message>
        <message>
            <source>A change or a mail that you ask for waits here as a draft. So does one that needs your signature.</source>
            <translation>您起草的变更和邮件，以及需要您签署的草稿，都在这里。</translation>
        </message>
        <message>
            <source>A change waits as a draft, and is written only after it is signed.</source>
            <translation>更改先存为草稿，签署后才会写入。</translation>
        </message>
        <message>
            <source>A comparison needs a period, and the request names none.</source>
            <translation>对比需要指定期间，而请求中没有提到。</translation>
        </message>
        <message>
            <source>A comparison needs a period.</source>
            <translation>对比需要指定期间。</translation>
        </message>
        <message>
            <source>A condition must be about a field.</source>
            <translation>条件必须针对某个字段。</translation>
        </message>
        <message>
            <source>A condition on rows needs a field and a value.</source>
            <translation>记录条件需要有字段和值。</translation>
        </message>
        <message>
            <source>A condition on totals needs a breakdown to apply to.</source>
            <translation>对合计设置条件，需要先指定分组方式。</translation>
        </message>
        <message>
            <source>A connection needs a name of up to {count} characters, without “/”.</source>
            <translation>连接名称最多 {count} 个字符，且不能包含“/”。</translation>
        </message>
        <message>
            <source>A conversation needs a name.</source>
            <translation>对话需要有名称。</translation>
        </message>
        <message>
            <source>A figure that has no value, such as one divided by zero, is left empty.</source>
            <translation>无法得出的数值（如除以零）留空。</translation>
        </message>
        <message>
            <source>A folder of report templates (.toml). Each replaces any other of its name.</source>
            <translation>存放报告模板（.toml）的文件夹。其中的模板会取代同名模板。</translation>
        </message>
        <message>
            <source>A folder of skills (.md). Each replaces any other of its name.</source>
            <translation>存放技能（.md）的文件夹。其中的技能会取代同名技能。</translation>
        </message>
        <message>
            <source>A hosted model is told nothing of these. Mail addresses, phone numbers and identity numbers are replaced before they are sent, wherever they are recognised.</source>
            <translation>托管模型不会得知这些数据。能识别出的邮箱地址、电话号码和证件号码，在发送前都会被替换。</translation>
        </message>
        <message>
            <source>A limit must be a number from 0 up.</source>
            <translation>限额必须是不小于 0 的数字。</translation>
        </message>
        <message>
            <source>A login and a name are needed.</source>
            <translation>需要填写用户名和姓名。</translation>
        </message>
        <message>
            <source>A mail can carry at most {count} MB of files.</source>
            <translation>一封邮件最多可带 {count} MB 的文件。</translation>
        </message>
        <message>
            <source>A mail can go to at most {count} people.</source>
            <translation>一封邮件最多可发给 {count} 人。</translation>
        </message>
        <message>
            <source>A message cannot be taken back.</source>
            <translation>邮件无法撤回。</translation>
        </message>
        <message>
            <source>A message for you</source>
            <translation>给您的消息</translation>
        </message>
        <message>
            <source>A message waits as a draft, and is sent only after it is signed.</source>
            <translation>消息先存为草稿，签署后才会发送。</translation>
        </message>
        <message>
            <source>A model file that you already have</source>
            <translation>您已有的模型文件</translation>
        </message>
        <message>
            <source>A model understands questions in your own words. To add one: countersign model add {name}</source>
            <translation>模型能理解你用自己的话提的问题。添加方法：countersign model add {name}</translation>
        </message>
        <message>
            <source>A model works out what a freely worded request needs. With any model, Countersign computes every figure itself, and nothing changes without a signature.</source>
            <translation>模型负责理解随意表述的请求。无论使用哪个模型，每个数字都由 Countersign 自己计算，没有签署就不会更改任何内容。</translation>
        </message>
        <message>
            <source>A name can have up to {count} characters.</source>
            <translation>名称最多 {count} 个字符。</translation>
        </message>
        <message>
            <source>A new connection can only be read, and each of its tools counts as a change.</source>
            <translation>新连接只能读取，且它的每个工具都算作更改。</translation>
        </message>
        <message>
            <source>A new opportunity in Tryton begins as a lead.</source>
            <translation>在 Tryton 中，新商机从线索开始。</translation>
        </message>
        <message>
            <source>A new value cannot be worked out from the old one yet.</source>
            <translation>目前还不能根据旧值算出新值。</translation>
        </message>
        <message>
            <source>A note under the table</source>
            <translation>表格下方的备注</translation>
        </message>
        <message>
            <source>A password is never sent without encryption.</source>
            <translation>密码绝不会在未加密的情况下发送。</translation>
        </message>
        <message>
            <source>A price needs both what is read and what is written.</source>
            <translation>读取和输出的价格都需要填写。</translation>
        </message>
        <message>
            <source>A quotation mark is opened and never closed.</source>
            <translation>有一个引号没有闭合。</translation>
        </message>
        <message>
            <source>A record with this key already exists.</source>
            <translation>已存在相同编号的记录。</translation>
        </message>
        <message>
            <source>A record with this name already exists.</source>
            <translation>已存在同名记录。</translation>
        </message>
        <message>
            <source>A report needs an answer with figures from a dataset.</source>
            <translation>报告需要以含有数据集数字的回答为基础。</translation>
        </message>
        <message>
            <source>A request needs between 1 and {count:,} characters.</source>
            <translation>请求的长度须在 1 到 {count:,} 个字符之间。</translation>
        </message>
        <message>
            <source>A rule needs a signer and a reason.</source>
            <translation>规则需要有签署人和理由。</translation>
        </message>
        <message>
            <source>A secret in a command can be seen by others, and stays in its history. Pipe it in instead.</source>
            <translation>命令中的机密可能被他人看到，并会留在历史记录中。请改用管道传入。</translation>
        </message>
        <message>
            <source>A secure connection to {host} could not be made.</source>
            <translation>无法与 {host} 建立安全连接。</translation>
        </message>
        <message>
            <source>A sentence can hold at most {count} characters.</source>
            <translation>一句话最多 {count} 个字符。</translation>
        </message>
        <message>
            <source>A sheet of “{file}” spans more than {most:,} cells.</source>
            <translation>“{file}”中有工作表的范围超过 {most:,} 个单元格。</translation>
        </message>
        <message>
            <source>A sign-in can only return to an address that begins with http://localhost.</source>
            <translation>登录只能返回到以 http://localhost 开头的地址。</translation>
        </message>
        <message>
            <source>A signed draft expires after {days:g} days.</source>
            <translation>已签署的草稿 {days:g} 天后过期。</translation>
        </message>
        <message>
            <source>A sketch: in PowerPoint the charts are editable, and your company's template applies.</source>
            <translation>这只是示意图：在 PowerPoint 中图表可以编辑，并会套用公司的模板。</translation>
        </message>
        <message>
            <source>A step was refused: {refused}</source>
            <translation>一个步骤被拒绝：{refused}</translation>
        </message>
        <message>
            <source>A test password could not be deleted.</source>
            <translation>无法删除测试密码。</translation>
        </message>
        <message>
            <source>A test password could not be saved.</source>
            <translation>无法保存测试密码。</translation>
        </message>
        <message>
            <source>A test password was saved, read back and deleted.</source>
            <translation>已保存、读回并删除一个测试密码。</translation>
        </message>
        <message>
            <source>A test signs in and reads. It changes nothing.</source>
            <translation>测试只会登录并读取，不做任何更改。</translation>
        </message>
        <message>
            <source>A threshold needs a number, a figure and a breakdown.</source>
            <translation>设置阈值需要数值、指标和分组方式。</translation>
        </message>
        <message>
            <source>A tool can be given at most {count} KB.</source>
            <translation>传给工具的内容最多 {count} KB。</translation>
        </message>
        <message>
            <source>A total</source>
            <translation>合计行</translation>
        </message>
        <message>
            <source>API key</source>
            <translation>API 密钥</translation>
        </message>
        <message>
            <source>About</source>
            <translation>数据范围</translation>
        </message>
        <message>
            <source>Above the header</source>
            <translation>位于表头上方</translation>
        </message>
        <message>
            <source>Accept http:// on another computer</source>
            <translation>允许其他电脑上的 http:// 地址</translation>
        </message>
        <message>
            <source>Accepted</source>
            <translation>已受理</translation>
        </message>
        <message>
            <source>Accepted by {source} at {time}. Delivery is not confirmed.</source>
            <translation>{source} 已于 {time} 接收，是否送达未经确认。</translation>
        </message>
        <message>
            <source>Accepted by {source} at {time}. It offers no way to read back.</source>
            <translation>{source}已于 {time} 受理。该系统不支持回读核对。</translation>
        </message>
        <message>
            <source>Accepted by {source}.</source>
            <translation>{source}已接收。</translation>
        </message>
        <message>
            <source>Access</source>
            <translation>访问权限</translation>
        </message>
        <message>
            <source>Access line {number}</source>
            <translation>第 {number} 条权限</translation>
        </message>
        <message>
            <source>Access token</source>
            <translation>访问令牌</translation>
        </message>
        <message>
            <source>Action</source>
            <translation>操作</translation>
        </message>
        <message>
            <source>Activity</source>
            <translation>操作记录</translation>
        </message>
        <message>
            <source>Add a GGUF file, a model to download, or a model on a server</source>
            <translation>添加 GGUF 文件、可下载的模型或服务器上的模型</translation>
        </message>
        <message>
            <source>Add a field</source>
            <translation>添加字段</translation>
        </message>
        <message>
            <source>Add a file…</source>
            <translation>添加文件…</translation>
        </message>
        <message>
            <source>Add a line</source>
            <translation>添加权限</translation>
        </message>
        <message>
            <source>Add a model first.</source>
            <translation>请先添加模型。</translation>
        </message>
        <message>
            <source>Add a note (needed to send back or reject)</source>
            <translation>添加备注（退回或驳回时必填）</translation>
        </message>
        <message>
            <source>Add a person</source>
            <translation>添加成员</translation>
        </message>
        <message>
            <source>Add a record</source>
            <translation>新增记录</translation>
        </message>
        <message>
            <source>Add a rule</source>
            <translation>添加规则</translation>
        </message>
        <message>
            <source>Add a word</source>
            <translation>添加说法</translation>
        </message>
        <message>
            <source>Add a “Two Content” layout in PowerPoint's Slide Master view.</source>
            <translation>请在 PowerPoint 的“幻灯片母版”视图中添加“两栏内容”版式。</translation>
        </message>
        <message>
            <source>Add and start</source>
            <translation>添加并启动</translation>
        </message>
        <message>
            <source>Add files</source>
            <translation>添加文件</translation>
        </message>
        <message>
            <source>Add it again, or remove the question.</source>
            <translation>请重新添加该数据，或移除此问题。</translation>
        </message>
        <message>
            <source>Add it under the name {name}.</source>
            <translation>请以 {name} 为名称添加。</translation>
        </message>
        <message>
            <source>Add the file again, and then correct it.</source>
            <translation>请重新添加该文件，然后再更正。</translation>
        </message>
        <message>
            <source>Add the file again.</source>
            <translation>请重新添加文件。</translation>
        </message>
        <message>
            <source>Add the files in it one by one.</source>
            <translation>请逐个添加其中的文件。</translation>
        </message>
        <message>
            <source>Add the usual breakdowns and comparison</source>
            <translation>加入常用的细分和对比</translation>
        </message>
        <message>
            <source>Add those files again, or restore a backup.</source>
            <translation>请重新添加这些文件，或恢复备份。</translation>
        </message>
        <message>
            <source>Add your own in {folder}</source>
            <translation>可将您自己的技能放入{folder}</translation>
        </message>
        <message>
            <source>Add {count:,} records to {data}</source>
            <translation>在“{data}”中新增 {count:,} 条记录</translation>
        </message>
        <message>
            <source>Add {name} to {data}</source>
            <translation>在“{data}”中新增{name}</translation>
        </message>
        <message>
            <source>Add, choose and test language models</source>
            <translation>添加、选择和测试语言模型</translation>
        </message>
        <message>
            <source>Added the file {subject}</source>
            <translation>添加了文件 {subject}</translation>
        </message>
        <message>
            <source>Added {name}.</source>
            <translation>已添加 {name}。</translation>
        </message>
        <message>
            <source>Adding up</source>
            <translation>求和</translation>
        </message>
        <message>
            <source>Address</source>
            <translation>地址</translation>
        </message>
        <message>
            <source>Adds a server's tools. Each needs a signature until an admin marks it as a read.</source>
            <translation>添加服务器提供的工具。在管理员标记为只读之前，每个工具都需要签署。</translation>
        </message>
        <message>
            <source>Add…</source>
            <translation>添加…</translation>
        </message>
        <message>
            <source>Admin</source>
            <translation>管理员</translation>
        </message>
        <message>
            <source>Adopt</source>
            <translation>收录</translation>
        </message>
        <message>
            <source>Against target</source>
            <translation>对比目标</translation>
        </message>
        <message>
            <source>All</source>
            <translation>全部</translation>
        </message>
        <message>
            <source>All dates</source>
            <translation>全部日期</translation>
        </message>
        <message>
            <source>All my documents</source>
            <translation>我的全部文档</translation>
        </message>
        <message>
            <source>All my files</source>
            <translation>我的全部文件</translation>
        </message>
        <message>
            <source>All my systems ({names})</source>
            <translation>我的所有系统（{names}）</translation>
        </message>
        <message>
            <source>All reports</source>
            <translation>全部报告</translation>
        </message>
        <message>
            <source>All {count:,} records</source>
            <translation>全部 {count:,} 条记录</translation>
        </message>
        <message>
            <source>All {count} databases are whole.</source>
            <translation>{count} 个数据库全部完好。</translation>
        </message>
        <message>
            <source>Allow an unencrypted address</source>
            <translation>允许未加密的地址</translation>
        </message>
        <message>
            <source>Allow this unencrypted address. Others could read the key and the data.</source>
            <translation>允许这个未加密的地址。他人可能看到密钥和数据。</translation>
        </message>
        <message>
            <source>Allowed MCP servers</source>
            <translation>允许的 MCP 服务器</translation>
        </message>
        <message>
            <source>Allowed hosts</source>
            <translation>允许的主机</translation>
        </message>
        <message>
            <source>Allowed model hosts</source>
            <translation>允许的模型主机</translation>
        </message>
        <message>
            <source>Allowed models</source>
            <translation>允许的模型</translation>
        </message>
        <message>
            <source>Already as wanted, and left alone: {count:,}.</source>
            <translation>已符合要求、无需改动的记录：{count:,} 条。</translation>
        </message>
        <message>
            <source>Always {period}</source>
            <translation>固定为{period}</translation>
        </message>
        <message>
            <source>An MCP server needs either a command or an address.</source>
            <translation>MCP 服务器需要命令或地址。</translation>
        </message>
        <message>
            <source>An absence needs a deputy, a first day, and a last day that is not before it.</source>
            <translation>请假需要填写代理人、开始日期，以及不早于开始日期的结束日期。</translation>
        </message>
        <message>
            <source>An admin decides which tools are on, and which only read.</source>
            <translation>由管理员决定启用哪些工具，以及哪些是只读的。</translation>
        </message>
        <message>
            <source>An erased draft for {data}</source>
            <translation>已清除的{data}草稿</translation>
        </message>
        <message>
            <source>And {count:,} more.</source>
            <translation>另有 {count:,} 行。</translation>
        </message>
        <message>
            <source>Another OpenAI-compatible server (vLLM, llama.cpp)</source>
            <translation>其他兼容 OpenAI 的服务器（vLLM、llama.cpp）</translation>
        </message>
        <message>
            <source>Another desk is changing one of these records just now.</source>
            <translation>另一台电脑正在修改其中一条记录。</translation>
        </message>
        <message>
            <source>Another program is using port {port}, which this sign-in needs.</source>
            <translation>此次登录需要的端口 {port} 正被其他程序占用。</translation>
        </message>
        <message>
            <source>Answer with what has been found.</source>
            <translation>请根据已找到的内容作答。</translation>
        </message>
        <message>
            <source>Any</source>
            <translation>不限</translation>
        </message>
        <message>
            <source>Any day</source>
            <translation>不限日期</translation>
        </message>
        <message>
            <source>Anyone</source>
            <translation>任何人</translation>
        </message>
        <message>
            <source>Application (client) ID</source>
            <translation>应用程序（客户端）ID</translation>
        </message>
        <message>
            <source>Approvals</source>
            <translation>审批</translation>
        </message>
        <message>
            <source>Approvals are not up to date.</source>
            <translation>审批信息不是最新的。</translation>
        </message>
        <message>
            <source>Approve</source>
            <translation>批准</translation>
        </message>
        <message>
            <source>Approve as…</source>
            <translation>批准为…</translation>
        </message>
        <message>
            <source>Approve {count:,} changes</source>
            <translation>批准 {count:,} 项变更</translation>
        </message>
        <message>
            <source>Approved</source>
            <translation>已批准</translation>
        </message>
        <message>
            <source>As it is shown on the deals that you own. It lets you ask about “my deals”.</source>
            <translation>与您负责的交易上显示的姓名一致。填写后即可询问“我的交易”。</translation>
        </message>
        <message>
            <source>As it was approved</source>
            <translation>批准时的描述</translation>
        </message>
        <message>
            <source>As the server describes it</source>
            <translation>服务器现在的描述</translation>
        </message>
        <message>
            <source>As the service spells it</source>
            <translation>与服务商的写法一致</translation>
        </message>
        <message>
            <source>As written</source>
            <translation>原文</translation>
        </message>
        <message>
            <source>Ask</source>
            <translation>提问</translation>
        </message>
        <message>
            <source>Ask IT for an address that begins with https://.</source>
            <translation>请向 IT 索取以 https:// 开头的地址。</translation>
        </message>
        <message>
            <source>Ask IT for an encrypted address, or allow an unencrypted one under More settings ({key}=yes).</source>
            <translation>请向 IT 索取加密的地址，或在“更多设置”中允许未加密的地址（{key}=yes）。</translation>
        </message>
        <message>
            <source>Ask IT for an https:// address, or add the model again and allow an unencrypted one.</source>
            <translation>请向 IT 索取 https:// 地址，或重新添加该模型并允许未加密的地址。</translation>
        </message>
        <message>
            <source>Ask IT for the address of an HTTP proxy.</source>
            <translation>请向 IT 部门索取 HTTP 代理的地址。</translation>
        </message>
        <message>
            <source>Ask IT for the address of the database, with a user name that may only read.</source>
            <translation>请向 IT 索取数据库地址，以及一个只有读取权限的用户名。</translation>
        </message>
        <message>
            <source>Ask IT for the name that is on the certificate.</source>
            <translation>请向 IT 询问证书上的名称。</translation>
        </message>
        <message>
            <source>Ask IT to check that the app is registered for desktops, with no client secret.</source>
            <translation>请 IT 确认该应用已注册为桌面应用，且不需要客户端密码。</translation>
        </message>
        <message>
            <source>Ask IT to check the certificate, and to install the company's certificate authority on this computer.</source>
            <translation>请让 IT 部门检查证书，并在本机安装公司的根证书。</translation>
        </message>
        <message>
            <source>Ask IT to check {path}, which “{key}” names in the central policy.</source>
            <translation>请 IT 检查集中策略中“{key}”指定的 {path}。</translation>
        </message>
        <message>
            <source>Ask IT to correct it in {place}.</source>
            <translation>请 IT 在 {place} 中更正。</translation>
        </message>
        <message>
            <source>Ask IT to give {place} and its folder to root, and to let nobody else write to them.</source>
            <translation>请 IT 将 {place} 及其文件夹归 root 所有，并禁止其他人写入。</translation>
        </message>
        <message>
            <source>Ask IT to install it again.</source>
            <translation>请联系 IT 重新安装。</translation>
        </message>
        <message>
            <source>Ask IT to let Countersign's addresses through without one.</source>
            <translation>请 IT 允许 Countersign 所用的地址免登录通过。</translation>
        </message>
        <message>
            <source>Ask IT to remove it, or to update Countersign.</source>
            <translation>请 IT 将其删除，或更新 Countersign。</translation>
        </message>
        <message>
            <source>Ask IT to renew it.</source>
            <translation>请 IT 续期。</translation>
        </message>
        <message>
            <source>Ask IT to run “countersign team init”.</source>
            <translation>请让 IT 运行“countersign team init”。</translation>
        </message>
        <message>
            <source>Ask IT to run “countersign team upgrade”.</source>
            <translation>请 IT 运行“countersign team upgrade”。</translation>
        </message>
        <message>
            <source>Ask IT to switch TLS on. To do without it, add ?sslmode=disable to the address.</source>
            <translation>请 IT 开启 TLS。如不使用加密，请在地址后加上 ?sslmode=disable。</translation>
        </message>
        <message>
            <source>Ask IT whether “{key}” was meant.</source>
            <translation>请向 IT 确认是否应为“{key}”。</translation>
        </message>
        <message>
            <source>Ask a question</source>
            <translation>去提问</translation>
        </message>
        <message>
            <source>Ask a question first.</source>
            <translation>请先提问。</translation>
        </message>
        <message>
            <source>Ask a question, and it is recorded here.</source>
            <translation>提一个问题，这里就会有记录。</translation>
        </message>
        <message>
            <source>Ask a question, or drop a spreadsheet or a document here</source>
            <translation>请提问，或把表格、文档拖到这里</translation>
        </message>
        <message>
            <source>Ask a question, then choose a report under its answer.</source>
            <translation>先提一个问题，再在回答下方选择报告。</translation>
        </message>
        <message>
            <source>Ask about each by itself, or link them on the Data page.</source>
            <translation>请分别提问，或在“数据”页面把它们关联起来。</translation>
        </message>
        <message>
            <source>Ask about each by itself.</source>
            <translation>请分别提问。</translation>
        </message>
        <message>
            <source>Ask about it</source>
            <translation>就此提问</translation>
        </message>
        <message>
            <source>Ask about the sample</source>
            <translation>就示例提问</translation>
        </message>
        <message>
            <source>Ask about “{other}” itself.</source>
            <translation>请直接针对“{other}”提问。</translation>
        </message>
        <message>
            <source>Ask again</source>
            <translation>再问一次</translation>
        </message>
        <message>
            <source>Ask again if your data may go there, or choose another model.</source>
            <translation>如果您的数据可以发往该处，请再问一次；否则请选择其他模型。</translation>
        </message>
        <message>
            <source>Ask again.</source>
            <translation>请重新提问。</translation>
        </message>
        <message>
            <source>Ask an admin to add you.</source>
            <translation>请让管理员添加您。</translation>
        </message>
        <message>
            <source>Ask by day or by month.</source>
            <translation>请按天或按月提问。</translation>
        </message>
        <message>
            <source>Ask for a total or a breakdown first, such as sales by region last year.</source>
            <translation>请先询问合计或细分，例如“去年各区域的销售额”。</translation>
        </message>
        <message>
            <source>Ask for it by its name alone.</source>
            <translation>请只按名称询问。</translation>
        </message>
        <message>
            <source>Ask for it by name, for any period or breakdown.</source>
            <translation>请直接按名称询问，期间和分组不限。</translation>
        </message>
        <message>
            <source>Ask for planned or saved ones only.</source>
            <translation>请只针对已计划或已保存的记录。</translation>
        </message>
        <message>
            <source>Ask for the other changes separately.</source>
            <translation>请另行提出其他更改。</translation>
        </message>
        <message>
            <source>Ask in several smaller steps.</source>
            <translation>请分成几个小步骤提问。</translation>
        </message>
        <message>
            <source>Ask in the sample</source>
            <translation>在示例中提问</translation>
        </message>
        <message>
            <source>Ask in the words that the document would use. The answer quotes it, and a figure opens its passage.</source>
            <translation>请尽量用文档里的说法提问。回答会引用原文，点击数字可打开所在段落。</translation>
        </message>
        <message>
            <source>Ask in your own words. You check what was understood, every figure opens to its rows, and nothing changes until you sign.</source>
            <translation>用您自己的话提问。先核对理解是否正确，每个数字都能查到明细，签署之前不会改动任何内容。</translation>
        </message>
        <message>
            <source>Ask its administrator for access, or connect it as Salesforce.</source>
            <translation>请向其管理员申请权限，或将其作为 Salesforce 连接。</translation>
        </message>
        <message>
            <source>Ask its administrator for access.</source>
            <translation>请向该系统的管理员申请权限。</translation>
        </message>
        <message>
            <source>Ask its owner for a smaller set.</source>
            <translation>请让它的负责人减少工具数量。</translation>
        </message>
        <message>
            <source>Ask its owner whether it is switched on.</source>
            <translation>请向其所有者确认它是否已开启。</translation>
        </message>
        <message>
            <source>Ask or decline in a step of its own.</source>
            <translation>提问或拒绝须单独作为一步。</translation>
        </message>
        <message>
            <source>Ask something shorter, or choose a model with a larger window.</source>
            <translation>请缩短问题，或选择上下文窗口更大的模型。</translation>
        </message>
        <message>
            <source>Ask whoever manages the account to add credit, or choose another model.</source>
            <translation>请联系账户管理员充值，或选择其他模型。</translation>
        </message>
        <message>
            <source>Ask whoever wrote the skill to correct it.</source>
            <translation>请让该技能的编写者更正。</translation>
        </message>
        <message>
            <source>Ask without it.</source>
            <translation>请去掉这一项再问。</translation>
        </message>
        <message>
            <source>Ask your Slack admin to give the app this permission: {scope}</source>
            <translation>请 Slack 管理员为应用授予此权限：{scope}</translation>
        </message>
        <message>
            <source>Ask your manager if you need more.</source>
            <translation>如需更多权限，请联系您的上级。</translation>
        </message>
        <message>
            <source>Asked again in the same words</source>
            <translation>按原话重新提问</translation>
        </message>
        <message>
            <source>Asked: “{said}”</source>
            <translation>提问：“{said}”</translation>
        </message>
        <message>
            <source>Asking</source>
            <translation>提问</translation>
        </message>
        <message>
            <source>Asking {name} what it holds…</source>
            <translation>正在询问 {name} 有哪些数据…</translation>
        </message>
        <message>
            <source>Asking “{name}” for its tools…</source>
            <translation>正在向“{name}”询问其工具…</translation>
        </message>
        <message>
            <source>Attach</source>
            <translation>添加文件</translation>
        </message>
        <message>
            <source>Attached. The signature covers their content.</source>
            <translation>附件。签名同时涵盖附件的内容。</translation>
        </message>
        <message>
            <source>Attainment of target</source>
            <translation>目标达成率</translation>
        </message>
        <message>
            <source>Average {field}</source>
            <translation>平均{field}</translation>
        </message>
        <message>
            <source>Averaging</source>
            <translation>求平均</translation>
        </message>
        <message>
            <source>Away from</source>
            <translation>请假开始日期</translation>
        </message>
        <message>
            <source>Away until</source>
            <translation>请假结束日期</translation>
        </message>
        <message>
            <source>Because</source>
            <translation>理由</translation>
        </message>
        <message>
            <source>Began to carry out {what}</source>
            <translation>开始执行{what}</translation>
        </message>
        <message>
            <source>Boss</source>
            <translation>上级</translation>
        </message>
        <message>
            <source>Bot token</source>
            <translation>机器人令牌</translation>
        </message>
        <message>
            <source>Break it down, and keep only the groups that you want.</source>
            <translation>请先分组，再只保留需要的分组。</translation>
        </message>
        <message>
            <source>Breaking it down by {group}…</source>
            <translation>正在按{group}细分…</translation>
        </message>
        <message>
            <source>Broken down by</source>
            <translation>分组方式</translation>
        </message>
        <message>
            <source>Business words</source>
            <translation>业务用语</translation>
        </message>
        <message>
            <source>By request, in</source>
            <translation>按请求查看</translation>
        </message>
        <message>
            <source>COUNTERSIGN_MODEL_URL is set, but COUNTERSIGN_MODEL is not.</source>
            <translation>已设置 COUNTERSIGN_MODEL_URL，但未设置 COUNTERSIGN_MODEL。</translation>
        </message>
        <message>
            <source>CSV file (*.csv)</source>
            <translation>CSV 文件 (*.csv)</translation>
        </message>
        <message>
            <source>Calls: {address}</source>
            <translation>访问：{address}</translation>
        </message>
        <message>
            <source>Cancel</source>
            <translation>取消</translation>
        </message>
        <message>
            <source>Cancelled. Nothing was changed.</source>
            <translation>已取消，未作任何更改。</translation>
        </message>
        <message>
            <source>Cell formats, error cells and hidden rows cannot be seen in this kind of workbook.</source>
            <translation>这种工作簿中的单元格格式、错误单元格和隐藏行无法识别。</translation>
        </message>
        <message>
            <source>Cells</source>
            <translation>单元格数</translation>
        </message>
        <message>
            <source>Cells that could not be read</source>
            <translation>无法读取的单元格</translation>
        </message>
        <message>
            <source>Central policy</source>
            <translation>集中策略</translation>
        </message>
        <message>
            <source>Certificates</source>
            <translation>证书</translation>
        </message>
        <message>
            <source>Change</source>
            <translation>修改</translation>
        </message>
        <message>
            <source>Change in {figure}</source>
            <translation>{figure}变化量</translation>
        </message>
        <message>
            <source>Change it only for a national cloud.</source>
            <translation>仅在使用国家云时才需更改。</translation>
        </message>
        <message>
            <source>Change only the words around them.</source>
            <translation>只能修改数字周围的文字。</translation>
        </message>
        <message>
            <source>Change records</source>
            <translation>修改记录</translation>
        </message>
        <message>
            <source>Change {count:,} records in {data}</source>
            <translation>修改“{data}”中的 {count:,} 条记录</translation>
        </message>
        <message>
            <source>Change {name} in {data}</source>
            <translation>修改“{data}”中的{name}</translation>
        </message>
        <message>
            <source>Change “{name}”</source>
            <translation>更改“{name}”</translation>
        </message>
        <message>
            <source>Changed</source>
            <translation>已变动</translation>
        </message>
        <message>
            <source>Changed how {subject} is read</source>
            <translation>更改了 {subject} 的读取方式</translation>
        </message>
        <message>
            <source>Changed since</source>
            <translation>此后已变动</translation>
        </message>
        <message>
            <source>Changed since the draft was made, so not to be written: {count:,} of {all:,}</source>
            <translation>起草后已变动、不会写入的记录：{count:,} 条（共 {all:,} 条）</translation>
        </message>
        <message>
            <source>Changed the policy</source>
            <translation>修改了规定</translation>
        </message>
        <message>
            <source>Change…</source>
            <translation>更改…</translation>
        </message>
        <message>
            <source>Chart: {title}</source>
            <translation>图表：{title}</translation>
        </message>
        <message>
            <source>Check a model with one small request</source>
            <translation>用一个小请求检查模型</translation>
        </message>
        <message>
            <source>Check again</source>
            <translation>再次核对</translation>
        </message>
        <message>
            <source>Check and correct…</source>
            <translation>检查并更正…</translation>
        </message>
        <message>
            <source>Check for tampering</source>
            <translation>检查是否被篡改</translation>
        </message>
        <message>
            <source>Check its address. Ask for Read and Build permission, and for Execute Queries to be allowed.</source>
            <translation>请检查其地址，并申请“读取”和“生成”权限，以及开启“执行查询”。</translation>
        </message>
        <message>
            <source>Check its brackets, quotes and commas.</source>
            <translation>请检查括号、引号和逗号。</translation>
        </message>
        <message>
            <source>Check its name and folder.</source>
            <translation>请检查文件名和所在文件夹。</translation>
        </message>
        <message>
            <source>Check its settings under Connections.</source>
            <translation>请在“连接”中检查它的设置。</translation>
        </message>
        <message>
            <source>Check its two dates.</source>
            <translation>请检查起止日期。</translation>
        </message>
        <message>
            <source>Check that it is still there and that you may read it.</source>
            <translation>请确认文件仍然存在，且您有读取权限。</translation>
        </message>
        <message>
            <source>Check that it is still there, or add the model again.</source>
            <translation>请确认文件仍然存在，或重新添加模型。</translation>
        </message>
        <message>
            <source>Check that it is the one you meant, and that you have access to it.</source>
            <translation>请确认这正是您要找的记录，且您有权访问。</translation>
        </message>
        <message>
            <source>Check that it is the right file.</source>
            <translation>请确认是否选对了文件。</translation>
        </message>
        <message>
            <source>Check that the channel is still open, and invite the app to it in Slack.</source>
            <translation>请确认该频道仍然开放，并在 Slack 中把应用邀请进去。</translation>
        </message>
        <message>
            <source>Check that the folder can be written to and that the disk is not full.</source>
            <translation>请确认该文件夹可以写入，且磁盘未满。</translation>
        </message>
        <message>
            <source>Check that there is room and that you may write there, then download it again.</source>
            <translation>请确认空间足够且您有写入权限，然后重新下载。</translation>
        </message>
        <message>
            <source>Check that there is room in {path} and that you may write there.</source>
            <translation>请确认 {path} 有足够空间，且您有写入权限。</translation>
        </message>
        <message>
            <source>Check that {first} and {second} are the fields that you mean, and in this order.</source>
            <translation>请核对{first}和{second}是否为您所指的字段，以及先后顺序。</translation>
        </message>
        <message>
            <source>Check the address and the database's name.</source>
            <translation>请核对地址和数据库名称。</translation>
        </message>
        <message>
            <source>Check the address and the port: it may not offer this kind of encryption there.</source>
            <translation>请检查地址和端口：该处可能不提供这种加密。</translation>
        </message>
        <message>
            <source>Check the address and your network, or ask IT to allow this address.</source>
            <translation>请检查地址和网络，或让 IT 部门放行此地址。</translation>
        </message>
        <message>
            <source>Check the address in the model settings. Many end in /v1.</source>
            <translation>请在模型设置中检查地址。许多地址以 /v1 结尾。</translation>
        </message>
        <message>
            <source>Check the address with IT.</source>
            <translation>请与 IT 核对地址。</translation>
        </message>
        <message>
            <source>Check the address, your network, and that the service is running.</source>
            <translation>请检查地址和网络，并确认服务正在运行。</translation>
        </message>
        <message>
            <source>Check the address. If your network asks you to sign in, do that in a browser first.</source>
            <translation>请检查地址。如果您的网络需要登录，请先在浏览器中登录。</translation>
        </message>
        <message>
            <source>Check the connection's address and sign-in for stray characters.</source>
            <translation>请检查连接的地址和登录信息中是否有多余的字符。</translation>
        </message>
        <message>
            <source>Check the connection's address, and whether your network asks you to sign in.</source>
            <translation>请核对连接的地址，并查看您的网络是否要求先登录。</translation>
        </message>
        <message>
            <source>Check the connection's address.</source>
            <translation>请核对连接的地址。</translation>
        </message>
        <message>
            <source>Check the connection's server, port and encryption.</source>
            <translation>请检查该连接的服务器、端口和加密方式。</translation>
        </message>
        <message>
            <source>Check the key, or ask whoever manages the account for access.</source>
            <translation>请检查密钥，或向账户管理员申请权限。</translation>
        </message>
        <message>
            <source>Check the model's name in the model settings.</source>
            <translation>请在模型设置中检查模型名称。</translation>
        </message>
        <message>
            <source>Check the settings.</source>
            <translation>请检查设置。</translation>
        </message>
        <message>
            <source>Check the spelling.</source>
            <translation>请检查是否写错。</translation>
        </message>
        <message>
            <source>Check there before trying again.</source>
            <translation>请先到那里确认，再重试。</translation>
        </message>
        <message>
            <source>Check this computer's date, then tell IT.</source>
            <translation>请检查这台电脑的日期，然后告知 IT。</translation>
        </message>
        <message>
            <source>Check what you entered.</source>
            <translation>请检查您输入的内容。</translation>
        </message>
        <message>
            <source>Check which conditions make the part, and which the whole.</source>
            <translation>请核对哪些条件限定部分，哪些限定整体。</translation>
        </message>
        <message>
            <source>Check-up</source>
            <translation>自检</translation>
        </message>
        <message>
            <source>Checking…</source>
            <translation>正在检查…</translation>
        </message>
        <message>
            <source>Choose STARTTLS or SSL/TLS, or leave the user name empty.</source>
            <translation>请选择 STARTTLS 或 SSL/TLS，或将用户名留空。</translation>
        </message>
        <message>
            <source>Choose a .pptx or .potx file.</source>
            <translation>请选择 .pptx 或 .potx 文件。</translation>
        </message>
        <message>
            <source>Choose a GGUF file or one of: {names}.</source>
            <translation>请选择 GGUF 文件，或以下模型之一：{names}。</translation>
        </message>
        <message>
            <source>Choose a PNG or JPEG picture.</source>
            <translation>请选择 PNG 或 JPEG 图片。</translation>
        </message>
        <message>
            <source>Choose a colour…</source>
            <translation>选择颜色…</translation>
        </message>
        <message>
            <source>Choose a column of names or codes on each side.</source>
            <translation>请在两边各选一个名称列或编号列。</translation>
        </message>
        <message>
            <source>Choose a day</source>
            <translation>选择日期</translation>
        </message>
        <message>
            <source>Choose a file…</source>
            <translation>选择文件…</translation>
        </message>
        <message>
            <source>Choose a logo…</source>
            <translation>选择标志…</translation>
        </message>
        <message>
            <source>Choose a model</source>
            <translation>选择模型</translation>
        </message>
        <message>
            <source>Choose a model file…</source>
            <translation>选择模型文件…</translation>
        </message>
        <message>
            <source>Choose a model in the GGUF format.</source>
            <translation>请选择 GGUF 格式的模型。</translation>
        </message>
        <message>
            <source>Choose a model that supports tool calling, or ask IT to turn that on.</source>
            <translation>请选择支持工具调用的模型，或让 IT 部门开启该功能。</translation>
        </message>
        <message>
            <source>Choose a period that starts and ends with a month.</source>
            <translation>请选择从月初开始、到月末结束的期间。</translation>
        </message>
        <message>
            <source>Choose a template…</source>
            <translation>选择模板…</translation>
        </message>
        <message>
            <source>Choose another backup.</source>
            <translation>请选择另一份备份。</translation>
        </message>
        <message>
            <source>Choose another folder.</source>
            <translation>请选择其他文件夹。</translation>
        </message>
        <message>
            <source>Choose another name, or add --replace.</source>
            <translation>请另选名称，或加上 --replace。</translation>
        </message>
        <message>
            <source>Choose another name.</source>
            <translation>请换一个名称。</translation>
        </message>
        <message>
            <source>Choose another place.</source>
            <translation>请选择其他位置。</translation>
        </message>
        <message>
            <source>Choose another row as the header.</source>
            <translation>请选择另一行作为表头。</translation>
        </message>
        <message>
            <source>Choose at least one.</source>
            <translation>请至少选择一项。</translation>
        </message>
        <message>
            <source>Choose data…</source>
            <translation>选择数据…</translation>
        </message>
        <message>
            <source>Choose dates…</source>
            <translation>选择日期…</translation>
        </message>
        <message>
            <source>Choose one of: {names}.</source>
            <translation>请从以下选项中选择：{names}。</translation>
        </message>
        <message>
            <source>Choose one.</source>
            <translation>请选择一个。</translation>
        </message>
        <message>
            <source>Choose the JSON file again.</source>
            <translation>请重新选择 JSON 文件。</translation>
        </message>
        <message>
            <source>Choose the connection's data again.</source>
            <translation>请重新选择该连接的数据。</translation>
        </message>
        <message>
            <source>Choose the data that each condition is for.</source>
            <translation>请为每个条件选择适用的数据。</translation>
        </message>
        <message>
            <source>Choose the one that looks right.</source>
            <translation>请选择显示正确的一种。</translation>
        </message>
        <message>
            <source>Choose this workspace's model, or “none”</source>
            <translation>选择此工作区的模型，或填“none”</translation>
        </message>
        <message>
            <source>Choose which figure to work out.</source>
            <translation>请选择要计算的指标。</translation>
        </message>
        <message>
            <source>Choose…</source>
            <translation>请选择…</translation>
        </message>
        <message>
            <source>Chosen: {count:,}</source>
            <translation>已选：{count:,}</translation>
        </message>
        <message>
            <source>Clear</source>
            <translation>清空</translation>
        </message>
        <message>
            <source>Click a row first.</source>
            <translation>请先点击一行。</translation>
        </message>
        <message>
            <source>Click to drill down</source>
            <translation>点击下钻</translation>
        </message>
        <message>
            <source>Close</source>
            <translation>关闭</translation>
        </message>
        <message>
            <source>Close Countersign and rename that folder, or name an empty one with --workspace.</source>
            <translation>请关闭 Countersign 并给该文件夹改名，或用 --workspace 指定一个空文件夹。</translation>
        </message>
        <message>
            <source>Close any Countersign window that uses it, then try again.</source>
            <translation>请关闭所有正在使用它的 Countersign 窗口，然后重试。</translation>
        </message>
        <message>
            <source>Close it if it is open, or choose another folder.</source>
            <translation>如果文件已打开，请先关闭，或选择其他文件夹。</translation>
        </message>
        <message>
            <source>Close it in other programs, check that you may open it, and try again.</source>
            <translation>请在其他程序中关闭该文件，确认您有权打开，然后重试。</translation>
        </message>
        <message>
            <source>Close the draft</source>
            <translation>关闭草稿</translation>
        </message>
        <message>
            <source>Close the preview</source>
            <translation>关闭预览</translation>
        </message>
        <message>
            <source>Close the source</source>
            <translation>关闭来源</translation>
        </message>
        <message>
            <source>Close this tab, and go back to Countersign.</source>
            <translation>请关闭此标签页，回到 Countersign。</translation>
        </message>
        <message>
            <source>Colour</source>
            <translation>颜色</translation>
        </message>
        <message>
            <source>Column</source>
            <translation>列</translation>
        </message>
        <message>
            <source>Column of the other file</source>
            <translation>另一个文件的列</translation>
        </message>
        <message>
            <source>Column of this file</source>
            <translation>本文件的列</translation>
        </message>
        <message>
            <source>Column to correct</source>
            <translation>要更正的列</translation>
        </message>
        <message>
            <source>Columns</source>
            <translation>列</translation>
        </message>
        <message>
            <source>Columns and measures</source>
            <translation>列和度量值</translation>
        </message>
        <message>
            <source>Combine them</source>
            <translation>合并</translation>
        </message>
        <message>
            <source>Combined files</source>
            <translation>合并的文件</translation>
        </message>
        <message>
            <source>Combining the figures…</source>
            <translation>正在合并计算各项数值…</translation>
        </message>
        <message>
            <source>Comma: 1.234,5</source>
            <translation>逗号：1.234,5</translation>
        </message>
        <message>
            <source>Command</source>
            <translation>命令</translation>
        </message>
        <message>
            <source>Company name</source>
            <translation>公司名称</translation>
        </message>
        <message>
            <source>Compare with</source>
            <translation>对比期间</translation>
        </message>
        <message>
            <source>Connect</source>
            <translation>连接</translation>
        </message>
        <message>
            <source>Connect a model service</source>
            <translation>连接模型服务</translation>
        </message>
        <message>
            <source>Connect a system</source>
            <translation>连接系统</translation>
        </message>
        <message>
            <source>Connect a system…</source>
            <translation>连接系统…</translation>
        </message>
        <message>
            <source>Connect to the company's network, or ask IT for the proxy's address.</source>
            <translation>请连接公司网络，或向 IT 询问代理地址。</translation>
        </message>
        <message>
            <source>Connect to the company's network, or ask IT to check the share.</source>
            <translation>请连接公司网络，或请 IT 检查共享位置。</translation>
        </message>
        <message>
            <source>Connect your company's systems</source>
            <translation>连接公司的系统</translation>
        </message>
        <message>
            <source>Connect {system}</source>
            <translation>连接 {system}</translation>
        </message>
        <message>
            <source>Connected</source>
            <translation>已连接</translation>
        </message>
        <message>
            <source>Connected to the semantic model “{name}”.</source>
            <translation>已连接到语义模型“{name}”。</translation>
        </message>
        <message>
            <source>Connecting…</source>
            <translation>正在连接…</translation>
        </message>
        <message>
            <source>Connection</source>
            <translation>连接</translation>
        </message>
        <message>
            <source>Connections</source>
            <translation>连接</translation>
        </message>
        <message>
            <source>Connections provided</source>
            <translation>统一提供的连接</translation>
        </message>
        <message>
            <source>Connections that everyone has, and cannot change. They hold no secrets: each person signs in.</source>
            <translation>人人都有且不能更改的连接。其中不含密码或密钥：各人自行登录。</translation>
        </message>
        <message>
            <source>Connect…</source>
            <translation>连接…</translation>
        </message>
        <message>
            <source>Consumer key</source>
            <translation>使用者密钥（Consumer Key）</translation>
        </message>
        <message>
            <source>Content is kept for ever.</source>
            <translation>内容永久保留。</translation>
        </message>
        <message>
            <source>Content is kept for {days:,} days.</source>
            <translation>内容保留 {days:,} 天。</translation>
        </message>
        <message>
            <source>Content must be kept for 1 to 36,500 days.</source>
            <translation>内容的保留期须为 1 至 36,500 天。</translation>
        </message>
        <message>
            <source>Copied</source>
            <translation>已复制</translation>
        </message>
        <message>
            <source>Copy</source>
            <translation>复制</translation>
        </message>
        <message>
            <source>Copy it again, on its own.</source>
            <translation>请重新复制，只复制密钥本身。</translation>
        </message>
        <message>
            <source>Copy it again.</source>
            <translation>请重新复制。</translation>
        </message>
        <message>
            <source>Copy it from your browser's address bar.</source>
            <translation>请从浏览器的地址栏复制。</translation>
        </message>
        <message>
            <source>Copy the chart</source>
            <translation>复制图表</translation>
        </message>
        <message>
            <source>Copy the sign-in link</source>
            <translation>复制登录链接</translation>
        </message>
        <message>
            <source>Copy the table</source>
            <translation>复制表格</translation>
        </message>
        <message>
            <source>Correct it and try again.</source>
            <translation>请更正后重试。</translation>
        </message>
        <message>
            <source>Correct that cell, and add the file again.</source>
            <translation>请更正该单元格，再重新添加文件。</translation>
        </message>
        <message>
            <source>Correct the file, or remove it.</source>
            <translation>请更正或移除该文件。</translation>
        </message>
        <message>
            <source>Corrected what was understood, or reworded a report</source>
            <translation>更正了对请求的理解，或修改了报告措辞</translation>
        </message>
        <message>
            <source>Corrections are remembered for the next file with these columns.</source>
            <translation>更正会被记住，并用于下一个列相同的文件。</translation>
        </message>
        <message>
            <source>Cost</source>
            <translation>费用</translation>
        </message>
        <message>
            <source>Count it</source>
            <translation>计入</translation>
        </message>
        <message>
            <source>Count of distinct {field}</source>
            <translation>{field}去重计数</translation>
        </message>
        <message>
            <source>Count rows with “{text}”</source>
            <translation>计入含有“{text}”的行</translation>
        </message>
        <message>
            <source>Counted from today.</source>
            <translation>从今天算起。</translation>
        </message>
        <message>
            <source>Countersign cannot connect to “{name}”.</source>
            <translation>Countersign 无法连接“{name}”。</translation>
        </message>
        <message>
            <source>Countersign contacts no other computer: no model service, model download, connected system, mail server or team store. It starts only the MCP servers that this policy names.</source>
            <translation>Countersign 不访问其他任何电脑，包括模型服务、模型下载、已连接的系统、邮件服务器和团队服务器。它只启动本策略列出的 MCP 服务器。</translation>
        </message>
        <message>
            <source>Countersign could not open your workspace</source>
            <translation>Countersign 无法打开您的工作区</translation>
        </message>
        <message>
            <source>Countersign could not start.</source>
            <translation>Countersign 无法启动。</translation>
        </message>
        <message>
            <source>Countersign could not use its files in {folder}.</source>
            <translation>Countersign 无法使用 {folder} 中的文件。</translation>
        </message>
        <message>
            <source>Countersign never changes anything in this system.</source>
            <translation>Countersign 绝不会更改此系统中的任何内容。</translation>
        </message>
        <message>
            <source>Countersign works on a copy of each file. Signed changes go to the copy, which you can export.</source>
            <translation>Countersign 使用每个文件的副本。已签署的更改写入副本，您可以将其导出。</translation>
        </message>
        <message>
            <source>Countersign {version} is complete.</source>
            <translation>Countersign {version} 安装完整。</translation>
        </message>
        <message>
            <source>Countersign {version}. Its Chinese was written by a language model.</source>
            <translation>Countersign {version}。中文由语言模型撰写。</translation>
        </message>
        <message>
            <source>Customers and deals</source>
            <translation>客户与商机</translation>
        </message>
        <message>
            <source>Dark</source>
            <translation>深色</translation>
        </message>
        <message>
            <source>Dashboards and reporting</source>
            <translation>仪表板与报表</translation>
        </message>
        <message>
            <source>Data</source>
            <translation>数据</translation>
        </message>
        <message>
            <source>Data is sent to {host}</source>
            <translation>数据会发送到 {host}</translation>
        </message>
        <message>
            <source>Data is sent to {host}.</source>
            <translation>数据会发送到 {host}。</translation>
        </message>
        <message>
            <source>Data kept from hosted models</source>
            <translation>不发给托管模型的数据</translation>
        </message>
        <message>
            <source>Data to connect</source>
            <translation>要连接的数据</translation>
        </message>
        <message>
            <source>Database</source>
            <translation>数据库</translation>
        </message>
        <message>
            <source>Databases</source>
            <translation>数据库</translation>
        </message>
        <message>
            <source>Dataset, document or column</source>
            <translation>数据集、文档或列</translation>
        </message>
        <message>
            <source>Datasets, documents and columns (DATASET.COLUMN) that no hosted model is sent. * stands for anything.</source>
            <translation>不会发给任何托管模型的数据集、文档和列（DATASET.COLUMN）。* 代表任意内容。</translation>
        </message>
        <message>
            <source>Dated by</source>
            <translation>日期依据</translation>
        </message>
        <message>
            <source>Dates</source>
            <translation>日期</translation>
        </message>
        <message>
            <source>Dates in {field} are {order}: {value} is {day}.</source>
            <translation>{field}中的日期是{order}：{value} 即 {day}。</translation>
        </message>
        <message>
            <source>Day</source>
            <translation>日</translation>
        </message>
        <message>
            <source>Day first</source>
            <translation>日在前</translation>
        </message>
        <message>
            <source>Days are counted in {used}, as this database cannot use Metabase's time zone, {wanted}.</source>
            <translation>此数据库无法使用 Metabase 的时区 {wanted}，因此日期按 {used} 计算。</translation>
        </message>
        <message>
            <source>Days that content is kept</source>
            <translation>内容的保留天数</translation>
        </message>
        <message>
            <source>Days until a signed draft expires</source>
            <translation>已签署草稿的有效天数</translation>
        </message>
        <message>
            <source>Decided</source>
            <translation>已处理</translation>
        </message>
        <message>
            <source>Decides where you sign in when no address is given.</source>
            <translation>未填写地址时，决定在哪里登录。</translation>
        </message>
        <message>
            <source>Decides which day a time of day belongs to. Leave it empty to use the system's own.</source>
            <translation>用于确定某个时刻属于哪一天。留空则使用该系统自己的时区。</translation>
        </message>
        <message>
            <source>Decimal mark</source>
            <translation>小数点符号</translation>
        </message>
        <message>
            <source>Define a measure</source>
            <translation>定义指标</translation>
        </message>
        <message>
            <source>Delete</source>
            <translation>删除</translation>
        </message>
        <message>
            <source>Delete any stray cells far from the table, or save it as CSV.</source>
            <translation>请删除远离表格的零散单元格，或另存为 CSV。</translation>
        </message>
        <message>
            <source>Delete records</source>
            <translation>删除记录</translation>
        </message>
        <message>
            <source>Delete the columns that you do not need, and add it again.</source>
            <translation>请删除不需要的列，再重新添加。</translation>
        </message>
        <message>
            <source>Delete this conversation?</source>
            <translation>删除此对话？</translation>
        </message>
        <message>
            <source>Delete {count:,} records from {data}</source>
            <translation>删除“{data}”中的 {count:,} 条记录</translation>
        </message>
        <message>
            <source>Delete {name} from {data}</source>
            <translation>删除“{data}”中的{name}</translation>
        </message>
        <message>
            <source>Deleted the conversation “{title}”</source>
            <translation>删除了对话“{title}”</translation>
        </message>
        <message>
            <source>Delete…</source>
            <translation>删除…</translation>
        </message>
        <message>
            <source>Deputy, or successor of a leaver</source>
            <translation>代理人，或离职后的接替人</translation>
        </message>
        <message>
            <source>Details</source>
            <translation>详情</translation>
        </message>
        <message>
            <source>Details of “{tool}”</source>
            <translation>“{tool}”的详情</translation>
        </message>
        <message>
            <source>Dictionary</source>
            <translation>词典</translation>
        </message>
        <message>
            <source>Difference</source>
            <translation>差额</translation>
        </message>
        <message>
            <source>Directory (tenant) ID</source>
            <translation>目录（租户）ID</translation>
        </message>
        <message>
            <source>Discard</source>
            <translation>放弃</translation>
        </message>
        <message>
            <source>Discard the corrections</source>
            <translation>放弃更正</translation>
        </message>
        <message>
            <source>Disk</source>
            <translation>磁盘</translation>
        </message>
        <message>
            <source>Dismiss</source>
            <translation>关闭提示</translation>
        </message>
        <message>
            <source>Divided by</source>
            <translation>除以</translation>
        </message>
        <message>
            <source>Document</source>
            <translation>文档</translation>
        </message>
        <message>
            <source>Documents</source>
            <translation>文档</translation>
        </message>
        <message>
            <source>Done</source>
            <translation>完成</translation>
        </message>
        <message>
            <source>Done. Read back from {source} at {time}.</source>
            <translation>已完成，并于 {time} 从{source}回读核对。</translation>
        </message>
        <message>
            <source>Download it again.</source>
            <translation>请重新下载。</translation>
        </message>
        <message>
            <source>Download of {name}</source>
            <translation>{name} 的下载进度</translation>
        </message>
        <message>
            <source>Download or export it again.</source>
            <translation>请重新下载或导出。</translation>
        </message>
        <message>
            <source>Download {size}</source>
            <translation>下载 {size}</translation>
        </message>
        <message>
            <source>Downloaded, and now in use.</source>
            <translation>已下载并开始使用。</translation>
        </message>
        <message>
            <source>Downloading {name}</source>
            <translation>正在下载 {name}</translation>
        </message>
        <message>
            <source>Draft</source>
            <translation>草稿</translation>
        </message>
        <message>
            <source>Draft a change to {data}</source>
            <translation>起草对“{data}”的变更</translation>
        </message>
        <message>
            <source>Draft a mail</source>
            <translation>起草邮件</translation>
        </message>
        <message>
            <source>Draft a message</source>
            <translation>起草消息</translation>
        </message>
        <message>
            <source>Draft it again</source>
            <translation>重新起草</translation>
        </message>
        <message>
            <source>Draft the mail</source>
            <translation>起草邮件</translation>
        </message>
        <message>
            <source>Drafted {what}</source>
            <translation>起草了{what}</translation>
        </message>
        <message>
            <source>Drafted; nothing has been sent</source>
            <translation>已起草，尚未发送</translation>
        </message>
        <message>
            <source>Drafted; nothing has changed yet</source>
            <translation>已起草，尚未作任何更改</translation>
        </message>
        <message>
            <source>Drafting a change to {data}{scope}…</source>
            <translation>正在为“{data}”中{scope}记录起草变更…</translation>
        </message>
        <message>
            <source>Drafting a mail to {address}…</source>
            <translation>正在起草发给 {address} 的邮件…</translation>
        </message>
        <message>
            <source>Drafting a message to {channel}…</source>
            <translation>正在起草发往 {channel} 的消息…</translation>
        </message>
        <message>
            <source>Drafting “{tool}” for {source}…</source>
            <translation>正在为{source}起草“{tool}”…</translation>
        </message>
        <message>
            <source>Drafts</source>
            <translation>草稿</translation>
        </message>
        <message>
            <source>Drafts must expire after more than 0 and at most 365 days.</source>
            <translation>草稿的有效期须大于 0 天，且不超过 365 天。</translation>
        </message>
        <message>
            <source>Drill down</source>
            <translation>下钻</translation>
        </message>
        <message>
            <source>Drop an Excel, CSV, PDF or Word file on this window. Your file is never changed.</source>
            <translation>把 Excel、CSV、PDF 或 Word 文件拖进窗口。原文件不会被改动。</translation>
        </message>
        <message>
            <source>Drop to read this file</source>
            <translation>松开即可读取此文件</translation>
        </message>
        <message>
            <source>Drops repeated lines.</source>
            <translation>去除重复行。</translation>
        </message>
        <message>
            <source>E-mail</source>
            <translation>邮箱</translation>
        </message>
        <message>
            <source>Each is a breakdown of its own, and the one over time is the trend.</source>
            <translation>每一项单独细分，按时间的一项即为走势。</translation>
        </message>
        <message>
            <source>Each row here then belongs to the one row there that has the same value.</source>
            <translation>这里的每一行将对应到那边值相同的那一行。</translation>
        </message>
        <message>
            <source>Each side of a UNION must select the same number of columns.</source>
            <translation>UNION 两侧选取的列数必须相同。</translation>
        </message>
        <message>
            <source>Earlier parts of this conversation did not fit the model, and were left out.</source>
            <translation>此对话较早的内容超出了模型的容量，已略去。</translation>
        </message>
        <message>
            <source>Edit</source>
            <translation>编辑</translation>
        </message>
        <message>
            <source>Edit the values of</source>
            <translation>要编辑的记录</translation>
        </message>
        <message>
            <source>Edit this answer's form and run it again</source>
            <translation>修改这个回答的表单并重新运行</translation>
        </message>
        <message>
            <source>Edited by {person} after signing, so it must be signed again.</source>
            <translation>{person}在签署后作了编辑，因此需要重新签署。</translation>
        </message>
        <message>
            <source>Edited {what}</source>
            <translation>编辑了{what}</translation>
        </message>
        <message>
            <source>Encryption</source>
            <translation>加密方式</translation>
        </message>
        <message>
            <source>End its name with .csv or .xlsx.</source>
            <translation>文件名请以 .csv 或 .xlsx 结尾。</translation>
        </message>
        <message>
            <source>English and Chinese. Not measured with Countersign. Needs about 5 GB of memory.</source>
            <translation>支持英文和中文。未在 Countersign 中测量过。约需 5 GB 内存。</translation>
        </message>
        <message>
            <source>Enter a user name and a password for it under Connections.</source>
            <translation>请在“连接”中为它填写用户名和密码。</translation>
        </message>
        <message>
            <source>Enter a valid key in the model settings.</source>
            <translation>请在模型设置中输入有效的密钥。</translation>
        </message>
        <message>
            <source>Enter it again</source>
            <translation>请重新输入</translation>
        </message>
        <message>
            <source>Enter it as the service spells it.</source>
            <translation>请按服务中的写法输入。</translation>
        </message>
        <message>
            <source>Enter it in the connection's settings.</source>
            <translation>请在连接的设置中填写。</translation>
        </message>
        <message>
            <source>Enter one such as https://models.example.com/v1, with no password and nothing after a question mark.</source>
            <translation>请输入形如 https://models.example.com/v1 的地址，不要包含密码或问号后的参数。</translation>
        </message>
        <message>
            <source>Enter opens, F2 renames and Delete deletes. The menu key has more.</source>
            <translation>按回车键打开，F2 重命名，Delete 删除。按菜单键查看更多操作。</translation>
        </message>
        <message>
            <source>Enter the app's ID from IT, or paste a token.</source>
            <translation>请输入 IT 提供的应用 ID，或粘贴令牌。</translation>
        </message>
        <message>
            <source>Enter them in the advanced setting “Columns and measures”, or ask for Write permission.</source>
            <translation>请在高级设置“列和度量值”中填写，或申请“写入”权限。</translation>
        </message>
        <message>
            <source>Enter those separately.</source>
            <translation>请分开填写。</translation>
        </message>
        <message>
            <source>Entries: {count:,}.</source>
            <translation>共 {count:,} 条。</translation>
        </message>
        <message>
            <source>Entry {number} has been changed.</source>
            <translation>第 {number} 条已被修改。</translation>
        </message>
        <message>
            <source>Entry {number} has been removed.</source>
            <translation>第 {number} 条已被删除。</translation>
        </message>
        <message>
            <source>Entry {number} is out of order.</source>
            <translation>第 {number} 条顺序不对。</translation>
        </message>
        <message>
            <source>Environment</source>
            <translation>环境</translation>
        </message>
        <message>
            <source>Erase for good what was said and drafted in the requests and finished drafts that this search finds?</source>
            <translation>要永久清除搜索到的请求和已结束草稿中的内容吗？</translation>
        </message>
        <message>
            <source>Erase the content</source>
            <translation>清除内容</translation>
        </message>
        <message>
            <source>Erased the content of {count:,} entries</source>
            <translation>清除了 {count:,} 条记录的内容</translation>
        </message>
        <message>
            <source>Erased the content of {count:,} entries. Reports, saved questions and learned requests removed: {copies:,}.</source>
            <translation>已清除 {count:,} 条记录的内容。已删除的报告、已存问题和已学习的请求：{copies:,} 项。</translation>
        </message>
        <message>
            <source>Erase…</source>
            <translation>清除…</translation>
        </message>
        <message>
            <source>Every record has been left out.</source>
            <translation>所有记录都已被排除。</translation>
        </message>
        <message>
            <source>Every report now has this look.</source>
            <translation>所有报告现已使用此样式。</translation>
        </message>
        <message>
            <source>Every report takes its name, colour and logo from here.</source>
            <translation>所有报告的公司名称、颜色和标志都取自这里。</translation>
        </message>
        <message>
            <source>Every request, signature and receipt, kept so that any tampering shows.</source>
            <translation>每一次请求、签署和回执都有记录，任何篡改都能查出。</translation>
        </message>
        <message>
            <source>Every signature goes through this team store. People sign in to it, and cannot leave it.</source>
            <translation>所有签署都经过这个团队服务器。用户需要登录，且不能退出团队。</translation>
        </message>
        <message>
            <source>Every step of the request or draft that you opened</source>
            <translation>所选请求或草稿的全过程</translation>
        </message>
        <message>
            <source>Every time</source>
            <translation>每次都显示</translation>
        </message>
        <message>
            <source>Everyone</source>
            <translation>所有人</translation>
        </message>
        <message>
            <source>Everyone can read the policy, so it must hold no secret ({key}).</source>
            <translation>人人都能读取策略，因此其中不能含有密码或密钥（{key}）。</translation>
        </message>
        <message>
            <source>Everyone on this computer can use {folder}.</source>
            <translation>这台电脑上的所有人都能使用 {folder}。</translation>
        </message>
        <message>
            <source>Everything that it could restrict is closed.</source>
            <translation>它可能限制的功能已全部关闭。</translation>
        </message>
        <message>
            <source>Exact spellings only</source>
            <translation>仅匹配完全相同的写法</translation>
        </message>
        <message>
            <source>Excel workbook (*.xlsx);;CSV file (*.csv)</source>
            <translation>Excel 工作簿 (*.xlsx);;CSV 文件 (*.csv)</translation>
        </message>
        <message>
            <source>Expired</source>
            <translation>已过期</translation>
        </message>
        <message>
            <source>Expired: {what}</source>
            <translation>已过期：{what}</translation>
        </message>
        <message>
            <source>Expires {time}</source>
            <translation>{time} 过期</translation>
        </message>
        <message>
            <source>Export</source>
            <translation>导出</translation>
        </message>
        <message>
            <source>Export as .csv.</source>
            <translation>请导出为 .csv。</translation>
        </message>
        <message>
            <source>Export as training examples…</source>
            <translation>导出为训练示例…</translation>
        </message>
        <message>
            <source>Export fewer rows or columns, or split it into several files.</source>
            <translation>请减少导出的行数或列数，或拆分成多个文件。</translation>
        </message>
        <message>
            <source>Export it again, with its rows.</source>
            <translation>请连同数据行重新导出。</translation>
        </message>
        <message>
            <source>Export the earlier version</source>
            <translation>导出旧版本</translation>
        </message>
        <message>
            <source>Export to Excel</source>
            <translation>导出到 Excel</translation>
        </message>
        <message>
            <source>Exported {rows} entries of Activity</source>
            <translation>导出了 {rows} 条操作记录</translation>
        </message>
        <message>
            <source>Exported {rows} rows of {subject}</source>
            <translation>导出了“{subject}”的 {rows} 行</translation>
        </message>
        <message>
            <source>Export…</source>
            <translation>导出…</translation>
        </message>
        <message>
            <source>Failed</source>
            <translation>失败</translation>
        </message>
        <message>
            <source>Failed: {failed}. Warnings: {warnings}.</source>
            <translation>失败 {failed} 项，警告 {warnings} 项。</translation>
        </message>
        <message>
            <source>Field</source>
            <translation>字段</translation>
        </message>
        <message>
            <source>Field brief</source>
            <translation>外勤简报</translation>
        </message>
        <message>
            <source>Fields that may change</source>
            <translation>可以修改的字段</translation>
        </message>
        <message>
            <source>Figure</source>
            <translation>指标</translation>
        </message>
        <message>
            <source>Figure {number}</source>
            <translation>数字 {number}</translation>
        </message>
        <message>
            <source>Figures cannot be typed over or moved, and “{figure}” is not the one that was read.</source>
            <translation>数字不能改写或移动，“{figure}”与读取到的不一致。</translation>
        </message>
        <message>
            <source>Figures combined</source>
            <translation>已完成计算</translation>
        </message>
        <message>
            <source>Figures that you ask for by a name of your own, such as profit ÷ sales. They apply to you only.</source>
            <translation>用您自己起的名称来提问的指标，例如利润 ÷ 销售额。仅对您生效。</translation>
        </message>
        <message>
            <source>File for an auditor (*.jsonl)</source>
            <translation>供审计使用的文件 (*.jsonl)</translation>
        </message>
        <message>
            <source>Files</source>
            <translation>文件</translation>
        </message>
        <message>
            <source>Fill in one of the two.</source>
            <translation>请填写其中一项。</translation>
        </message>
        <message>
            <source>Find a conversation</source>
            <translation>查找对话</translation>
        </message>
        <message>
            <source>Find a person</source>
            <translation>查找成员</translation>
        </message>
        <message>
            <source>Find a tool</source>
            <translation>查找工具</translation>
        </message>
        <message>
            <source>Finding questions to begin with…</source>
            <translation>正在准备示例问题…</translation>
        </message>
        <message>
            <source>Finding the systems that can be connected…</source>
            <translation>正在查找可连接的系统…</translation>
        </message>
        <message>
            <source>Finish or close any other sign-in, and try again.</source>
            <translation>请先完成或关闭其他登录，然后重试。</translation>
        </message>
        <message>
            <source>First day</source>
            <translation>开始日期</translation>
        </message>
        <message>
            <source>First rows</source>
            <translation>前几行</translation>
        </message>
        <message>
            <source>First search for what is to be erased.</source>
            <translation>请先搜索要清除的内容。</translation>
        </message>
        <message>
            <source>Following the usual steps: {skill}</source>
            <translation>正在按常规步骤处理：{skill}</translation>
        </message>
        <message>
            <source>For a million tokens, by the service's name for each model, in the currency that you pay in.</source>
            <translation>每百万词元的价格，按服务对模型的称呼列出，以您付款的货币计。</translation>
        </message>
        <message>
            <source>For a server elsewhere: its address, in place of a command.</source>
            <translation>别处的服务器：填写其地址，无需命令。</translation>
        </message>
        <message>
            <source>For a server on this computer: the command from its instructions. It runs with your rights.</source>
            <translation>本机上的服务器：填写其说明中的命令。它将以您的权限运行。</translation>
        </message>
        <message>
            <source>For ever</source>
            <translation>永久</translation>
        </message>
        <message>
            <source>For its settings: countersign connections kinds KIND</source>
            <translation>查看其设置：countersign connections kinds KIND</translation>
        </message>
        <message>
            <source>For signing in through the browser. Your administrator gets it by adding an External Client App with the callback {address}.</source>
            <translation>用于通过浏览器登录。管理员添加一个回调地址为 {address} 的外部客户端应用（External Client App）即可获得。</translation>
        </message>
        <message>
            <source>For you, on this computer.</source>
            <translation>仅对您在这台电脑上生效。</translation>
        </message>
        <message>
            <source>Forget</source>
            <translation>删除</translation>
        </message>
        <message>
            <source>Found so far:</source>
            <translation>目前已找到：</translation>
        </message>
        <message>
            <source>Free some space on this disk.</source>
            <translation>请在此磁盘上腾出一些空间。</translation>
        </message>
        <message>
            <source>Free some space, or choose a smaller model.</source>
            <translation>请释放一些空间，或选择更小的模型。</translation>
        </message>
        <message>
            <source>Free some space, or export fewer rows or columns.</source>
            <translation>请释放一些空间，或减少导出的行数或列数。</translation>
        </message>
        <message>
            <source>Free some space, then try again.</source>
            <translation>请腾出空间后重试。</translation>
        </message>
        <message>
            <source>From the service, or from IT</source>
            <translation>向服务商或 IT 索取</translation>
        </message>
        <message>
            <source>From the settings that you use in another assistant.</source>
            <translation>来自您在其他助手中使用的设置。</translation>
        </message>
        <message>
            <source>From “{words}”</source>
            <translation>来自“{words}”</translation>
        </message>
        <message>
            <source>Full name</source>
            <translation>姓名</translation>
        </message>
        <message>
            <source>General</source>
            <translation>常规</translation>
        </message>
        <message>
            <source>Get a new address from its owner, and enter it under Connections.</source>
            <translation>请向其所有者索取新地址，并在“连接”中填写。</translation>
        </message>
        <message>
            <source>Getting the fields…</source>
            <translation>正在获取字段…</translation>
        </message>
        <message>
            <source>Getting to know {data}…</source>
            <translation>正在了解{data}…</translation>
        </message>
        <message>
            <source>Getting your data ready. You can type already.</source>
            <translation>正在准备数据。您现在就可以输入。</translation>
        </message>
        <message>
            <source>Give --by, --system, --record or --last.</source>
            <translation>请提供 --by、--system、--record 或 --last。</translation>
        </message>
        <message>
            <source>Give both the amount and the field that holds it.</source>
            <translation>请同时填写金额及其所在的字段。</translation>
        </message>
        <message>
            <source>Give both the pipeline and the stage.</source>
            <translation>请同时给出销售管道和阶段。</translation>
        </message>
        <message>
            <source>Give it a name of at most {count} characters.</source>
            <translation>请起一个不超过 {count} 个字符的名称。</translation>
        </message>
        <message>
            <source>Give its address with --url.</source>
            <translation>请用 --url 提供其地址。</translation>
        </message>
        <message>
            <source>Give that table a sheet of its own.</source>
            <translation>请将该表格放到单独的工作表中。</translation>
        </message>
        <message>
            <source>Give the mail address.</source>
            <translation>请提供邮箱地址。</translation>
        </message>
        <message>
            <source>Give the model another name.</source>
            <translation>请为模型另取一个名称。</translation>
        </message>
        <message>
            <source>Given, and kept in the password store: {names}</source>
            <translation>提供给它并存入密码库：{names}</translation>
        </message>
        <message>
            <source>Gives {a}.</source>
            <translation>得出{a}。</translation>
        </message>
        <message>
            <source>Got the reply: {text}</source>
            <translation>收到回复：{text}</translation>
        </message>
        <message>
            <source>Group calls cannot be told apart, so they count once for each attendee.</source>
            <translation>无法区分团体拜访，因此每位参与者各计一次。</translation>
        </message>
        <message>
            <source>Grouping and filtering</source>
            <translation>分组和筛选</translation>
        </message>
        <message>
            <source>Groups by {a}.</source>
            <translation>按{a}分组。</translation>
        </message>
        <message>
            <source>Growth</source>
            <translation>增长率</translation>
        </message>
        <message>
            <source>Growth in percent</source>
            <translation>增长率</translation>
        </message>
        <message>
            <source>Growth of {figure}</source>
            <translation>{figure}增长率</translation>
        </message>
        <message>
            <source>Guessed: {values}.</source>
            <translation>推测的内容：{values}。</translation>
        </message>
        <message>
            <source>HOST:PORT/DATABASE with no login</source>
            <translation>不含用户名的“主机:端口/数据库”</translation>
        </message>
        <message>
            <source>Hands messages to any service that takes them at a web address.</source>
            <translation>把消息交给任何通过网址接收消息的服务。</translation>
        </message>
        <message>
            <source>Has left. {name} has taken over.</source>
            <translation>已离职，由{name}接替。</translation>
        </message>
        <message>
            <source>Has no boss</source>
            <translation>没有上级</translation>
        </message>
        <message>
            <source>Header row</source>
            <translation>表头行</translation>
        </message>
        <message>
            <source>Here is a draft: {title}.</source>
            <translation>草稿已拟好：{title}。</translation>
        </message>
        <message>
            <source>Here is how I read your file</source>
            <translation>我是这样读取您的文件的</translation>
        </message>
        <message>
            <source>Here is what I understood</source>
            <translation>我的理解如下</translation>
        </message>
        <message>
            <source>Here is what I understood.</source>
            <translation>以下是我的理解。</translation>
        </message>
        <message>
            <source>Here is what I understood: {summary}. Press Enter to run it.</source>
            <translation>我的理解是：{summary}。按回车键运行。</translation>
        </message>
        <message>
            <source>Here is what the report will read</source>
            <translation>报告将读取以下内容</translation>
        </message>
        <message>
            <source>Here is what the report will read.</source>
            <translation>报告将读取以下内容。</translation>
        </message>
        <message>
            <source>Here, use a token from an environment variable, with --secret-env.</source>
            <translation>请在此使用 --secret-env，从环境变量读取令牌。</translation>
        </message>
        <message>
            <source>Hide the sample company</source>
            <translation>隐藏示例公司</translation>
        </message>
        <message>
            <source>Highest first</source>
            <translation>从高到低</translation>
        </message>
        <message>
            <source>Highest {field}</source>
            <translation>最高{field}</translation>
        </message>
        <message>
            <source>History</source>
            <translation>历史</translation>
        </message>
        <message>
            <source>Holds</source>
            <translation>内容类型</translation>
        </message>
        <message>
            <source>Hosts that need no proxy</source>
            <translation>不经代理的主机</translation>
        </message>
        <message>
            <source>How Countersign understands you. What you change here holds from your next request.</source>
            <translation>Countersign 如何理解您的话。这里的更改从下一个请求起生效。</translation>
        </message>
        <message>
            <source>How it was read</source>
            <translation>读取方式</translation>
        </message>
        <message>
            <source>How many groups there are</source>
            <translation>分组个数</translation>
        </message>
        <message>
            <source>How many records are there?</source>
            <translation>一共有多少条记录？</translation>
        </message>
        <message>
            <source>How many records by {group}?</source>
            <translation>各{group}有多少条记录？</translation>
        </message>
        <message>
            <source>How many to show</source>
            <translation>显示数量</translation>
        </message>
        <message>
            <source>How often one request may call the model.</source>
            <translation>一个请求最多可以调用模型的次数。</translation>
        </message>
        <message>
            <source>How {field} is compared</source>
            <translation>{field}的比较方式</translation>
        </message>
        <message>
            <source>HubSpot may not show changes from the last few moments yet.</source>
            <translation>HubSpot 可能尚未显示刚刚所做的更改。</translation>
        </message>
        <message>
            <source>I can read this for one year, not for each.</source>
            <translation>这只能按某一年读取，不能逐年读取。</translation>
        </message>
        <message>
            <source>I can work out figures, find records, make reports, and draft changes and mails for you to sign. This conversation has: {names}. Here are some things to ask.</source>
            <translation>我可以计算数字、查找记录、制作报告，还可以起草更改和邮件供你签署。这个对话中有：{names}。可以试试下面的问题。</translation>
        </message>
        <message>
            <source>I cannot do that with this data. I can work out figures, find records and draft changes in: {names}.</source>
            <translation>用现有数据无法做到这一点。我可以在以下数据中计算指标、查找记录和起草变更：{names}。</translation>
        </message>
        <message>
            <source>I compared each one's total, not its single rows.</source>
            <translation>我比较的是每一项的合计，而不是单行的值。</translation>
        </message>
        <message>
            <source>I could not find that in the documents. Try the words that they would use.</source>
            <translation>文档中找不到相关内容。请试试文档中可能使用的说法。</translation>
        </message>
        <message>
            <source>I could not find “{name}” in {data}.</source>
            <translation>在“{data}”中找不到“{name}”。</translation>
        </message>
        <message>
            <source>I could not find “{name}” in {data}. Did you mean one of these?</source>
            <translation>在“{data}”中找不到“{name}”。您指的是以下某一项吗？</translation>
        </message>
        <message>
            <source>I could not match “{words}” to anything in {data}. It has: {fields}. Which do you mean?</source>
            <translation>在“{data}”中找不到与“{words}”对应的内容。现有字段：{fields}。您指的是哪一个？</translation>
        </message>
        <message>
            <source>I could not tell which tool you mean. Choose one, or give its name.</source>
            <translation>我无法确定您指的是哪个工具。请选择一个，或说出它的名称。</translation>
        </message>
        <message>
            <source>I could not use: {words}.</source>
            <translation>未能使用：{words}。</translation>
        </message>
        <message>
            <source>I could not work out the dates of “{period}”.</source>
            <translation>无法确定“{period}”的具体日期。</translation>
        </message>
        <message>
            <source>I could not work that out. Try other words, name the fields, or ask one thing at a time.</source>
            <translation>我没能算出来。请换个说法、写明字段，或一次只问一件事。</translation>
        </message>
        <message>
            <source>I have no address for “{name}”.</source>
            <translation>我没有“{name}”的邮箱地址。</translation>
        </message>
        <message>
            <source>I mean the column</source>
            <translation>指的是列</translation>
        </message>
        <message>
            <source>I ranked by the figure that is shown.</source>
            <translation>我是按所显示的指标排序的。</translation>
        </message>
        <message>
            <source>I stopped, because the model could not find a way to finish this.</source>
            <translation>模型找不到完成此请求的方法，我已停止。</translation>
        </message>
        <message>
            <source>I stopped, because this month's budget for the model is spent.</source>
            <translation>本月的模型预算已用完，我已停止。</translation>
        </message>
        <message>
            <source>I stopped, because this request has used all its steps.</source>
            <translation>此请求的步骤数已达上限，我已停止。</translation>
        </message>
        <message>
            <source>I stopped, because this request has used its allowance of model work.</source>
            <translation>此请求的模型用量已达上限，我已停止。</translation>
        </message>
        <message>
            <source>I stopped, because this request was taking too long.</source>
            <translation>此请求耗时过长，我已停止。</translation>
        </message>
        <message>
            <source>I took each field that the request names as a breakdown.</source>
            <translation>我把请求提到的每个字段都当作了分组。</translation>
        </message>
        <message>
            <source>I took these to be alternatives.</source>
            <translation>我将这些理解为满足其一即可。</translation>
        </message>
        <message>
            <source>I took this as a condition, not as a new value.</source>
            <translation>我把它当作条件，而不是新的值。</translation>
        </message>
        <message>
            <source>I took this as a question, and changed nothing.</source>
            <translation>我把这句话当作提问，没有做任何更改。</translation>
        </message>
        <message>
            <source>I took this as a request to change the record.</source>
            <translation>我将此理解为要修改该记录。</translation>
        </message>
        <message>
            <source>I took this as one more figure, not as a condition.</source>
            <translation>我把它当作另一个指标，而不是条件。</translation>
        </message>
        <message>
            <source>I took this to be left out too.</source>
            <translation>我将此理解为也要排除。</translation>
        </message>
        <message>
            <source>I took this to hold for every part of the request.</source>
            <translation>我将此理解为适用于请求的每个部分。</translation>
        </message>
        <message>
            <source>I took this to mean units sold.</source>
            <translation>我将此理解为销售数量。</translation>
        </message>
        <message>
            <source>I took “{word}” to mean this.</source>
            <translation>我将“{word}”理解为这一项。</translation>
        </message>
        <message>
            <source>IT gets it by registering Countersign in Microsoft Entra. It lets you sign in in a browser.</source>
            <translation>由 IT 在 Microsoft Entra 中注册 Countersign 后获得，用于在浏览器中登录。</translation>
        </message>
        <message>
            <source>If it is a CSV file, change the end of its name to .csv.</source>
            <translation>如果是 CSV 文件，请将扩展名改为 .csv。</translation>
        </message>
        <message>
            <source>If it needs one</source>
            <translation>如有需要</translation>
        </message>
        <message>
            <source>If the address needs one, its owner can give it to you.</source>
            <translation>如果该地址需要令牌，可向其负责人索取。</translation>
        </message>
        <message>
            <source>If the store is gone for good, IT can run “countersign team leave --unlogged”.</source>
            <translation>如果团队库已永久停用，IT 可以运行“countersign team leave --unlogged”。</translation>
        </message>
        <message>
            <source>If you change where it leads, you sign in again. The old settings hold until the new ones work.</source>
            <translation>如果更改了连接的去向，需要重新登录。新设置生效之前，原设置保持不变。</translation>
        </message>
        <message>
            <source>If you need it changed, ask IT about “{key}” in the central policy.</source>
            <translation>如需更改，请向 IT 询问集中策略中的“{key}”。</translation>
        </message>
        <message>
            <source>Import MCP servers</source>
            <translation>导入 MCP 服务器</translation>
        </message>
        <message>
            <source>Import MCP servers…</source>
            <translation>导入 MCP 服务器…</translation>
        </message>
        <message>
            <source>Import a list…</source>
            <translation>导入名单…</translation>
        </message>
        <message>
            <source>Import people</source>
            <translation>导入成员</translation>
        </message>
        <message>
            <source>In</source>
            <translation>适用数据</translation>
        </message>
        <message>
            <source>In Tryton, an opportunity is won by making a sale of it.</source>
            <translation>在 Tryton 中，商机要转为销售单才算赢单。</translation>
        </message>
        <message>
            <source>In a request, “{name}” would be read as something else.</source>
            <translation>在请求中，“{name}”会被理解成别的意思。</translation>
        </message>
        <message>
            <source>In its workspace, open the semantic model itself rather than a report, and copy that address.</source>
            <translation>请在其工作区中打开语义模型本身（而不是报表），再复制该地址。</translation>
        </message>
        <message>
            <source>In the central policy, “{key}” must be {expected}.</source>
            <translation>集中策略中的“{key}”必须是：{expected}。</translation>
        </message>
        <message>
            <source>In the central policy, “{name}” under “connections” was left out.</source>
            <translation>集中策略“connections”中的“{name}”未被采用。</translation>
        </message>
        <message>
            <source>In the channel's menu, open Workflows, choose the one for webhook alerts, and copy its address.</source>
            <translation>在频道菜单中打开“工作流”，选择 Webhook 警报工作流，然后复制其地址。</translation>
        </message>
        <message>
            <source>In the folder: {folder}</source>
            <translation>所在文件夹：{folder}</translation>
        </message>
        <message>
            <source>In the system</source>
            <translation>系统中的名称</translation>
        </message>
        <message>
            <source>In tokens, which are pieces of words. What a model reads is cached or new, and is made up of instructions, tools, history and results. A cost is shown where a price was set.</source>
            <translation>以词元（字词的片段）计。模型读取的内容分为缓存的和新的，包括指令、工具、历史和结果。设置了价格的模型会显示费用。</translation>
        </message>
        <message>
            <source>In use</source>
            <translation>使用中</translation>
        </message>
        <message>
            <source>In which data?</source>
            <translation>适用于哪些数据？</translation>
        </message>
        <message>
            <source>In {field}, values that differ only in case or spaces are one: “{written}” is “{value}”.</source>
            <translation>{field}中仅大小写或空格不同的值视为同一个：“{written}”即“{value}”。</translation>
        </message>
        <message>
            <source>Install Countersign again. Your work is kept.</source>
            <translation>请重新安装 Countersign。您的工作内容都还在。</translation>
        </message>
        <message>
            <source>Install and unlock one, such as GNOME Keyring or KWallet.</source>
            <translation>请安装并解锁一个密码库，例如 GNOME Keyring 或 KWallet。</translation>
        </message>
        <message>
            <source>Install it from the Countersign folder with: pip install ".[local]"</source>
            <translation>请在 Countersign 文件夹中用此命令安装：pip install ".[local]"</translation>
        </message>
        <message>
            <source>Installation</source>
            <translation>安装</translation>
        </message>
        <message>
            <source>Instructions</source>
            <translation>指令</translation>
        </message>
        <message>
            <source>Is above</source>
            <translation>金额超过</translation>
        </message>
        <message>
            <source>Is everything working?</source>
            <translation>一切正常吗？</translation>
        </message>
        <message>
            <source>It can be undone.</source>
            <translation>可以撤销。</translation>
        </message>
        <message>
            <source>It cannot be read as CSV.</source>
            <translation>无法按 CSV 格式读取。</translation>
        </message>
        <message>
            <source>It cannot be undone.</source>
            <translation>无法撤销。</translation>
        </message>
        <message>
            <source>It cannot reach open drafts, added files and documents, the systems themselves, exported files, backups, or what a model service keeps.</source>
            <translation>以下内容无法清除：未完结的草稿、已添加的文件和文档、各系统本身、已导出的文件、备份，以及模型服务保留的内容。</translation>
        </message>
        <message>
            <source>It carries these files: {names}.</source>
            <translation>随附文件：{names}。</translation>
        </message>
        <message>
            <source>It could also mean: {other}.</source>
            <translation>也可能是指：{other}。</translation>
        </message>
        <message>
            <source>It decides what “this fiscal year” means, for everyone here.</source>
            <translation>它决定“本财年”的含义，对这里的所有人生效。</translation>
        </message>
        <message>
            <source>It did not</source>
            <translation>并未执行</translation>
        </message>
        <message>
            <source>It expired before it was carried out.</source>
            <translation>它在执行之前已过期。</translation>
        </message>
        <message>
            <source>It has more values than there are columns.</source>
            <translation>值的个数多于列数。</translation>
        </message>
        <message>
            <source>It has no effect.</source>
            <translation>该项不起作用。</translation>
        </message>
        <message>
            <source>It has no period</source>
            <translation>没有期间</translation>
        </message>
        <message>
            <source>It has not been sent: the team store was out of reach.</source>
            <translation>尚未发出：当时无法连接团队服务器。</translation>
        </message>
        <message>
            <source>It is approved, and runs when the requester's app is next open.</source>
            <translation>已获批准，将在申请人下次打开应用时执行。</translation>
        </message>
        <message>
            <source>It is not clear which fields * stands for.</source>
            <translation>无法确定 * 代表哪些字段。</translation>
        </message>
        <message>
            <source>It is not clear which “{field}” the SQL means.</source>
            <translation>无法确定 SQL 指的是哪个“{field}”。</translation>
        </message>
        <message>
            <source>It is read once, and every role's report is made from the same figures.</source>
            <translation>数据只读取一次，各角色的报告都使用同一组数字。</translation>
        </message>
        <message>
            <source>It is shown beside the application ID in Microsoft Entra.</source>
            <translation>它显示在 Microsoft Entra 中的应用程序 ID 旁边。</translation>
        </message>
        <message>
            <source>It is switched off in the file.</source>
            <translation>它在文件中已被停用。</translation>
        </message>
        <message>
            <source>It lists no MCP servers.</source>
            <translation>其中没有列出 MCP 服务器。</translation>
        </message>
        <message>
            <source>It needs one signature: that of the person who asked.</source>
            <translation>只需申请人本人签署。</translation>
        </message>
        <message>
            <source>It opens, in {folder}.</source>
            <translation>可以打开，位于 {folder}。</translation>
        </message>
        <message>
            <source>It rests on {count} readings.</source>
            <translation>它依据{count}次读取。</translation>
        </message>
        <message>
            <source>It said: “{text}”</source>
            <translation>它的回复：“{text}”</translation>
        </message>
        <message>
            <source>It says: “{reason}”</source>
            <translation>系统的说明是：“{reason}”</translation>
        </message>
        <message>
            <source>It stays in the sample's outbox, and reaches nobody.</source>
            <translation>它只会留在示例的发件箱中，不会发给任何人。</translation>
        </message>
        <message>
            <source>It took too long.</source>
            <translation>耗时过长。</translation>
        </message>
        <message>
            <source>It touches the field</source>
            <translation>涉及的字段</translation>
        </message>
        <message>
            <source>It uses the older SSE transport, which is not supported.</source>
            <translation>它使用旧的 SSE 传输方式，暂不支持。</translation>
        </message>
        <message>
            <source>It was declined.</source>
            <translation>已被拒绝。</translation>
        </message>
        <message>
            <source>It was interrupted before anything was written.</source>
            <translation>操作在写入任何内容之前中断。</translation>
        </message>
        <message>
            <source>It was rejected: {reason}</source>
            <translation>已被驳回：{reason}</translation>
        </message>
        <message>
            <source>It was withdrawn.</source>
            <translation>已撤回。</translation>
        </message>
        <message>
            <source>It was written, but could not be read back.</source>
            <translation>已写入，但无法回读核对。</translation>
        </message>
        <message>
            <source>It was written, but reads back differently.</source>
            <translation>已写入，但回读的结果不一致。</translation>
        </message>
        <message>
            <source>It was: {text}</source>
            <translation>原文：{text}</translation>
        </message>
        <message>
            <source>It went through</source>
            <translation>已经执行</translation>
        </message>
        <message>
            <source>Its administrator can see why.</source>
            <translation>该系统的管理员可以查看原因。</translation>
        </message>
        <message>
            <source>Its amount, in all</source>
            <translation>该字段的总金额</translation>
        </message>
        <message>
            <source>Its chain is unbroken. Entries: {count:,}.</source>
            <translation>校验链完整，共 {count:,} 条记录。</translation>
        </message>
        <message>
            <source>Its connector is not installed on this computer.</source>
            <translation>这台电脑未安装它的连接器。</translation>
        </message>
        <message>
            <source>Its content has been erased.</source>
            <translation>其内容已被清除。</translation>
        </message>
        <message>
            <source>Its data and its people are made up, so try anything.</source>
            <translation>数据和人物均为虚构，请随意尝试。</translation>
        </message>
        <message>
            <source>Its data could not be listed</source>
            <translation>无法列出其数据</translation>
        </message>
        <message>
            <source>Its data, documents and people appear nowhere. Someone who works alone goes by their account's name.</source>
            <translation>其数据、文档和人员不在任何地方出现。独自工作的用户以自己的账户名显示。</translation>
        </message>
        <message>
            <source>Its data, your words for it and your drafts stay as they are.</source>
            <translation>其数据、您的业务用语和草稿都保持不变。</translation>
        </message>
        <message>
            <source>Its drafts and reports stay, and so does its record in Activity.</source>
            <translation>其中的草稿和报告会保留，操作记录也会保留。</translation>
        </message>
        <message>
            <source>Its fields are listed here once the connection has been tested, with some data chosen.</source>
            <translation>选择数据并测试连接后，其字段会列在这里。</translation>
        </message>
        <message>
            <source>Its inputs have no names, so no form can be made for them.</source>
            <translation>其输入没有名称，无法生成表单。</translation>
        </message>
        <message>
            <source>Its log is not whole. {fault}</source>
            <translation>其日志不完整。{fault}</translation>
        </message>
        <message>
            <source>Its name in the policy</source>
            <translation>在规则中的名称</translation>
        </message>
        <message>
            <source>Its period</source>
            <translation>所用期间</translation>
        </message>
        <message>
            <source>Its secret comes from {names}.</source>
            <translation>其机密来自 {names}。</translation>
        </message>
        <message>
            <source>Its server says: “{text}”</source>
            <translation>服务器的说明：“{text}”</translation>
        </message>
        <message>
            <source>Its settings are not in the usual form.</source>
            <translation>它的设置不是常见的格式。</translation>
        </message>
        <message>
            <source>Job title</source>
            <translation>职位</translation>
        </message>
        <message>
            <source>Join</source>
            <translation>加入</translation>
        </message>
        <message>
            <source>Join it under Settings › Team.</source>
            <translation>请在“设置 › 团队”中加入。</translation>
        </message>
        <message>
            <source>Join the team again with the right password.</source>
            <translation>请用正确的密码重新加入团队。</translation>
        </message>
        <message>
            <source>Join your team</source>
            <translation>加入团队</translation>
        </message>
        <message>
            <source>Joins {a} where {b}, keeping its rows that have no match.</source>
            <translation>关联{a}，条件为{b}；其中未被匹配的行也保留。</translation>
        </message>
        <message>
            <source>Joins {a} where {b}, keeping rows that have no match there.</source>
            <translation>关联{a}，条件为{b}；在其中没有匹配项的行也保留。</translation>
        </message>
        <message>
            <source>Joins {a} where {b}, keeping the rows of both that have no match.</source>
            <translation>关联{a}，条件为{b}；两边没有匹配项的行都保留。</translation>
        </message>
        <message>
            <source>Joins {a} where {b}, leaving out rows that have no match.</source>
            <translation>关联{a}，条件为{b}；排除没有匹配项的行。</translation>
        </message>
        <message>
            <source>Just before writing, any record that has changed is held back</source>
            <translation>写入前会再次核对，已变动的记录不会写入</translation>
        </message>
        <message>
            <source>Keep a dataset, a document or a column from hosted models, or list them</source>
            <translation>不把某个数据集、文档或列发给托管模型，或列出这些数据</translation>
        </message>
        <message>
            <source>Keep at least one section.</source>
            <translation>请至少保留一个部分。</translation>
        </message>
        <message>
            <source>Keep at least one, or discard the draft.</source>
            <translation>请至少保留一条，或放弃此草稿。</translation>
        </message>
        <message>
            <source>Keep it</source>
            <translation>保留</translation>
        </message>
        <message>
            <source>Keep it in an environment variable, and name that once: {command}</source>
            <translation>请把它放在环境变量中，并指定一次变量名：{command}</translation>
        </message>
        <message>
            <source>Keep this folder, and restore a backup into another with “countersign restore”.</source>
            <translation>请保留此文件夹，并用“countersign restore”把备份恢复到另一个文件夹。</translation>
        </message>
        <message>
            <source>Keeps the first line for each {a}.</source>
            <translation>每个{a}只保留第一行。</translation>
        </message>
        <message>
            <source>Keeps the first {a}.</source>
            <translation>保留前 {a} 行。</translation>
        </message>
        <message>
            <source>Keeps the lines of {a} that are not in {b}.</source>
            <translation>保留{a}中不在{b}里的行。</translation>
        </message>
        <message>
            <source>Keeps the lines that are in both {a} and {b}.</source>
            <translation>保留{a}和{b}共有的行。</translation>
        </message>
        <message>
            <source>Keeps the lines where {a}.</source>
            <translation>保留符合以下条件的结果行：{a}。</translation>
        </message>
        <message>
            <source>Keeps the rows that have a match in {a}, where {b}.</source>
            <translation>保留在{a}中有匹配项的行，匹配条件为{b}。</translation>
        </message>
        <message>
            <source>Keeps the rows that have no match in {a}, where {b}.</source>
            <translation>保留在{a}中没有匹配项的行，匹配条件为{b}。</translation>
        </message>
        <message>
            <source>Keeps the rows where {a}.</source>
            <translation>保留符合以下条件的行：{a}。</translation>
        </message>
        <message>
            <source>Key</source>
            <translation>密钥</translation>
        </message>
        <message>
            <source>Key (Enter for none): </source>
            <translation>密钥（没有则直接按回车）：</translation>
        </message>
        <message>
            <source>Keys and headers are written as NAME=value.</source>
            <translation>密钥和请求头应写成 NAME=value。</translation>
        </message>
        <message>
            <source>Keys for the command</source>
            <translation>命令所需的密钥</translation>
        </message>
        <message>
            <source>Kind of account</source>
            <translation>账户类型</translation>
        </message>
        <message>
            <source>Kind of change</source>
            <translation>更改类型</translation>
        </message>
        <message>
            <source>Kinds of change</source>
            <translation>变更类型</translation>
        </message>
        <message>
            <source>Language</source>
            <translation>语言</translation>
        </message>
        <message>
            <source>Language and look</source>
            <translation>语言和外观</translation>
        </message>
        <message>
            <source>Last day</source>
            <translation>结束日期</translation>
        </message>
        <message>
            <source>Last fiscal year</source>
            <translation>上一财年</translation>
        </message>
        <message>
            <source>Last month</source>
            <translation>上月</translation>
        </message>
        <message>
            <source>Last quarter</source>
            <translation>上季度</translation>
        </message>
        <message>
            <source>Last tried: {time}</source>
            <translation>上次尝试：{time}</translation>
        </message>
        <message>
            <source>Last week</source>
            <translation>上周</translation>
        </message>
        <message>
            <source>Last year</source>
            <translation>去年</translation>
        </message>
        <message>
            <source>Laying out the pages…</source>
            <translation>正在排版…</translation>
        </message>
        <message>
            <source>Learned requests</source>
            <translation>已学习的请求</translation>
        </message>
        <message>
            <source>Leave it empty for the usual one: 587 with STARTTLS, 465 with SSL/TLS, 25 with neither.</source>
            <translation>留空则使用常用端口：STARTTLS 为 587，SSL/TLS 为 465，不加密为 25。</translation>
        </message>
        <message>
            <source>Leave it empty to keep it</source>
            <translation>留空则保持不变</translation>
        </message>
        <message>
            <source>Leave out rows with this cell</source>
            <translation>排除含有此单元格的行</translation>
        </message>
        <message>
            <source>Leave out rows with “{text}”</source>
            <translation>排除含有“{text}”的行</translation>
        </message>
        <message>
            <source>Leave out such rows</source>
            <translation>排除这类行</translation>
        </message>
        <message>
            <source>Leave out “{name}”</source>
            <translation>忽略“{name}”</translation>
        </message>
        <message>
            <source>Leave the team</source>
            <translation>退出团队</translation>
        </message>
        <message>
            <source>Leave the user name empty, or ask IT how to send mail through it.</source>
            <translation>请将用户名留空，或向 IT 询问如何通过它发送邮件。</translation>
        </message>
        <message>
            <source>Leave this file out</source>
            <translation>不使用此文件</translation>
        </message>
        <message>
            <source>Leave…</source>
            <translation>退出…</translation>
        </message>
        <message>
            <source>Left out as a note under the table: {text}</source>
            <translation>作为表下备注排除：{text}</translation>
        </message>
        <message>
            <source>Left out as a total: {text}</source>
            <translation>作为合计行排除：{text}</translation>
        </message>
        <message>
            <source>Left out, because the data cannot support it</source>
            <translation>因数据不足而省略</translation>
        </message>
        <message>
            <source>Left out: {steps}</source>
            <translation>已略过：{steps}</translation>
        </message>
        <message>
            <source>Left the team at one desk</source>
            <translation>在一台电脑上退出了团队</translation>
        </message>
        <message>
            <source>Left {what} unsigned. {detail}</source>
            <translation>未签署{what}。{detail}</translation>
        </message>
        <message>
            <source>Let it be sent again</source>
            <translation>重新允许发送</translation>
        </message>
        <message>
            <source>Light</source>
            <translation>浅色</translation>
        </message>
        <message>
            <source>Line {line:,} of “{file}” has more cells than the header has columns.</source>
            <translation>“{file}”第 {line:,} 行的单元格数多于表头的列数。</translation>
        </message>
        <message>
            <source>Link them</source>
            <translation>关联</translation>
        </message>
        <message>
            <source>Link to another file…</source>
            <translation>关联到另一个文件…</translation>
        </message>
        <message>
            <source>Linked to {data} by {field}</source>
            <translation>通过 {field} 关联到 {data}</translation>
        </message>
        <message>
            <source>List them, and give each a name of its own.</source>
            <translation>请逐一列出，并为每个字段取不同的名称。</translation>
        </message>
        <message>
            <source>Listing the values…</source>
            <translation>正在整理各列的取值…</translation>
        </message>
        <message>
            <source>Log</source>
            <translation>日志</translation>
        </message>
        <message>
            <source>Logo</source>
            <translation>标志</translation>
        </message>
        <message>
            <source>Look at the order and its earlier refunds, then lower the amount.</source>
            <translation>请查看该订单及其之前的退款，再调低金额。</translation>
        </message>
        <message>
            <source>Look for</source>
            <translation>查找内容</translation>
        </message>
        <message>
            <source>Look for changes</source>
            <translation>检查变动</translation>
        </message>
        <message>
            <source>Look them up first, then name them.</source>
            <translation>请先查出这些记录，再指明它们。</translation>
        </message>
        <message>
            <source>Looking for drafts…</source>
            <translation>正在查找草稿…</translation>
        </message>
        <message>
            <source>Looking for your models…</source>
            <translation>正在查找您的模型…</translation>
        </message>
        <message>
            <source>Looking for your reports…</source>
            <translation>正在查找您的报告…</translation>
        </message>
        <message>
            <source>Looking in {data}{scope}…</source>
            <translation>正在“{data}”中查找{scope}记录…</translation>
        </message>
        <message>
            <source>Looking it up…</source>
            <translation>正在查找…</translation>
        </message>
        <message>
            <source>Looking up “{name}”…</source>
            <translation>正在查找“{name}”…</translation>
        </message>
        <message>
            <source>Looking…</source>
            <translation>正在查找…</translation>
        </message>
        <message>
            <source>Lowest first</source>
            <translation>从低到高</translation>
        </message>
        <message>
            <source>Lowest {field}</source>
            <translation>最低{field}</translation>
        </message>
        <message>
            <source>MCP server</source>
            <translation>MCP 服务器</translation>
        </message>
        <message>
            <source>Mail (SMTP)</source>
            <translation>邮件（SMTP）</translation>
        </message>
        <message>
            <source>Mail addresses, separated by commas</source>
            <translation>邮件地址，用逗号分隔</translation>
        </message>
        <message>
            <source>Mail and chat</source>
            <translation>邮件与聊天</translation>
        </message>
        <message>
            <source>Mail can only go to people whom the request names.</source>
            <translation>邮件只能发给请求中提到的人。</translation>
        </message>
        <message>
            <source>Mail comes from this address, and replies go to it.</source>
            <translation>邮件从此地址发出，回复也会发到这里。</translation>
        </message>
        <message>
            <source>Mail is drafted as a message, not as a change.</source>
            <translation>邮件应作为消息起草，而不是作为变更。</translation>
        </message>
        <message>
            <source>Mail server</source>
            <translation>邮件服务器</translation>
        </message>
        <message>
            <source>Mail to</source>
            <translation>收件人</translation>
        </message>
        <message>
            <source>Mail to anyone outside these domains</source>
            <translation>邮件发往这些域名之外</translation>
        </message>
        <message>
            <source>Mail to {address}</source>
            <translation>发给 {address} 的邮件</translation>
        </message>
        <message>
            <source>Mail will come from {address}.</source>
            <translation>邮件将从 {address} 发出。</translation>
        </message>
        <message>
            <source>Make a report: {title}</source>
            <translation>生成报告：{title}</translation>
        </message>
        <message>
            <source>Make each file a dataset again? Changes signed since they were combined do not carry over.</source>
            <translation>要将各文件恢复为单独的数据集吗？合并后签署的更改不会带回各文件。</translation>
        </message>
        <message>
            <source>Make this change in Tryton.</source>
            <translation>请在 Tryton 中进行此更改。</translation>
        </message>
        <message>
            <source>Make this change in {system}.</source>
            <translation>请在 {system} 中进行此更改。</translation>
        </message>
        <message>
            <source>Manager report</source>
            <translation>经理报告</translation>
        </message>
        <message>
            <source>Many mail services issue a separate app password for this.</source>
            <translation>许多邮件服务会为此单独提供应用专用密码（授权码）。</translation>
        </message>
        <message>
            <source>Mark a tool as one that only reads if you are sure that it changes and sends nothing.</source>
            <translation>只有确信某个工具不会更改或发送任何内容时，才把它标记为只读。</translation>
        </message>
        <message>
            <source>Match near spellings</source>
            <translation>匹配相近写法</translation>
        </message>
        <message>
            <source>Matching records</source>
            <translation>符合条件的记录</translation>
        </message>
        <message>
            <source>May</source>
            <translation>权限</translation>
        </message>
        <message>
            <source>Meaning</source>
            <translation>含义</translation>
        </message>
        <message>
            <source>Median {field}</source>
            <translation>{field}中位数</translation>
        </message>
        <message>
            <source>Message</source>
            <translation>正文</translation>
        </message>
        <message>
            <source>Message to {channel}</source>
            <translation>发往 {channel} 的消息</translation>
        </message>
        <message>
            <source>Messages will come from {name} in {team}.</source>
            <translation>消息将以 {team} 中 {name} 的名义发出。</translation>
        </message>
        <message>
            <source>Messages will really be sent through “{name}”, each only after it is signed.</source>
            <translation>消息将通过“{name}”真实发出，每条都须先经签署。</translation>
        </message>
        <message>
            <source>Metabase gives only the first {count:,} rows of this saved question.</source>
            <translation>Metabase 只提供这个已保存问题的前 {count:,} 行。</translation>
        </message>
        <message>
            <source>Microsoft 365 mail</source>
            <translation>Microsoft 365 邮件</translation>
        </message>
        <message>
            <source>Model</source>
            <translation>模型</translation>
        </message>
        <message>
            <source>Model file</source>
            <translation>模型文件</translation>
        </message>
        <message>
            <source>Model files (*.gguf)</source>
            <translation>模型文件 (*.gguf)</translation>
        </message>
        <message>
            <source>Model name</source>
            <translation>模型名称</translation>
        </message>
        <message>
            <source>Models</source>
            <translation>模型</translation>
        </message>
        <message>
            <source>Month</source>
            <translation>月</translation>
        </message>
        <message>
            <source>Month first</source>
            <translation>月在前</translation>
        </message>
        <message>
            <source>Monthly budget</source>
            <translation>每月预算</translation>
        </message>
        <message>
            <source>More records than</source>
            <translation>记录数超过</translation>
        </message>
        <message>
            <source>More settings</source>
            <translation>更多设置</translation>
        </message>
        <message>
            <source>More than {count:,} different</source>
            <translation>超过 {count:,} 个不同值</translation>
        </message>
        <message>
            <source>Most cost</source>
            <translation>费用上限</translation>
        </message>
        <message>
            <source>Most cost in a month</source>
            <translation>每月费用上限</translation>
        </message>
        <message>
            <source>Most steps for a request</source>
            <translation>每个请求的步数上限</translation>
        </message>
        <message>
            <source>Most tokens</source>
            <translation>词元上限</translation>
        </message>
        <message>
            <source>Most tokens for a request</source>
            <translation>每个请求的词元上限</translation>
        </message>
        <message>
            <source>Most tokens in a month</source>
            <translation>每月词元上限</translation>
        </message>
        <message>
            <source>Move up</source>
            <translation>上移</translation>
        </message>
        <message>
            <source>Multiplied</source>
            <translation>乘积</translation>
        </message>
        <message>
            <source>Name a deputy who takes over from “{name}”.</source>
            <translation>请指定接替“{name}”的代理人。</translation>
        </message>
        <message>
            <source>Name in Countersign</source>
            <translation>在 Countersign 中的名称</translation>
        </message>
        <message>
            <source>Name of the conversation</source>
            <translation>对话名称</translation>
        </message>
        <message>
            <source>Name of the measure</source>
            <translation>指标名称</translation>
        </message>
        <message>
            <source>Name of the question</source>
            <translation>问题名称</translation>
        </message>
        <message>
            <source>Name one dataset, or none for all of them.</source>
            <translation>请指定一项数据；不指定则表示全部。</translation>
        </message>
        <message>
            <source>Name one period, such as last quarter or March 2024.</source>
            <translation>请指定一个期间，例如上季度或2024年3月。</translation>
        </message>
        <message>
            <source>Name the fields, and add one record at a time.</source>
            <translation>请写明字段，并且一次只添加一条记录。</translation>
        </message>
        <message>
            <source>Name the system.</source>
            <translation>请指定系统。</translation>
        </message>
        <message>
            <source>Name the values that you want, or a range.</source>
            <translation>请写明所需的值或范围。</translation>
        </message>
        <message>
            <source>Name two or more datasets, of which at most one is combined already.</source>
            <translation>请指定两个或更多数据集，其中最多一个是已合并的。</translation>
        </message>
        <message>
            <source>Names could not be looked up.</source>
            <translation>未能在系统中查找名称。</translation>
        </message>
        <message>
            <source>Names that fit</source>
            <translation>匹配的名称</translation>
        </message>
        <message>
            <source>Naming records</source>
            <translation>记录名称</translation>
        </message>
        <message>
            <source>Narrow it to a period, or to some of the rows.</source>
            <translation>请缩小到某个期间或部分行。</translation>
        </message>
        <message>
            <source>Narrow the request.</source>
            <translation>请缩小请求的范围。</translation>
        </message>
        <message>
            <source>Needs a signature</source>
            <translation>需要签署</translation>
        </message>
        <message>
            <source>New</source>
            <translation>新增</translation>
        </message>
        <message>
            <source>New value: {value}</source>
            <translation>新值：{value}</translation>
        </message>
        <message>
            <source>New {field}</source>
            <translation>新的{field}</translation>
        </message>
        <message>
            <source>No</source>
            <translation>否</translation>
        </message>
        <message>
            <source>No address in use begins with https://.</source>
            <translation>所用的地址都不以 https:// 开头。</translation>
        </message>
        <message>
            <source>No address in use goes through a proxy.</source>
            <translation>所用的地址都不经过代理。</translation>
        </message>
        <message>
            <source>No address yet</source>
            <translation>尚无地址</translation>
        </message>
        <message>
            <source>No address yet, so its access lines hold only for a connection of this name.</source>
            <translation>尚无地址，因此其访问权限只对同名的连接生效。</translation>
        </message>
        <message>
            <source>No backup was made. Keep your earlier backups.</source>
            <translation>未生成备份。请保留以前的备份。</translation>
        </message>
        <message>
            <source>No browser could be opened. Copy the sign-in link into one on this computer.</source>
            <translation>无法打开浏览器。请把登录链接复制到这台电脑的浏览器中。</translation>
        </message>
        <message>
            <source>No browser could be opened. Copy this address into one: {address}</source>
            <translation>无法打开浏览器。请将此地址复制到浏览器中：{address}</translation>
        </message>
        <message>
            <source>No chat system is connected.</source>
            <translation>尚未连接聊天系统。</translation>
        </message>
        <message>
            <source>No data is sent to a hosted model.</source>
            <translation>不向托管模型发送任何数据。</translation>
        </message>
        <message>
            <source>No documents yet. Drop a PDF, Word, Markdown or text file anywhere on this window.</source>
            <translation>还没有文档。把 PDF、Word、Markdown 或文本文件拖进窗口即可。</translation>
        </message>
        <message>
            <source>No draft matches</source>
            <translation>没有匹配的草稿</translation>
        </message>
        <message>
            <source>No encryption</source>
            <translation>不加密</translation>
        </message>
        <message>
            <source>No entry was changed, removed or reordered. Entries checked: {count:,}.</source>
            <translation>没有条目被修改、删除或调换顺序。已检查 {count:,} 条。</translation>
        </message>
        <message>
            <source>No files yet. Drop an Excel or CSV file anywhere on this window.</source>
            <translation>还没有文件。将 Excel 或 CSV 文件拖放到此窗口的任意位置。</translation>
        </message>
        <message>
            <source>No limit</source>
            <translation>不设上限</translation>
        </message>
        <message>
            <source>No line yet: every system is open.</source>
            <translation>还没有设置权限：所有系统均可访问。</translation>
        </message>
        <message>
            <source>No mail system is connected.</source>
            <translation>尚未连接邮件系统。</translation>
        </message>
        <message>
            <source>No model</source>
            <translation>不使用模型</translation>
        </message>
        <message>
            <source>No model called “{name}” has been added.</source>
            <translation>尚未添加名为“{name}”的模型。</translation>
        </message>
        <message>
            <source>No model has been added.</source>
            <translation>尚未添加模型。</translation>
        </message>
        <message>
            <source>No model has been used yet.</source>
            <translation>尚未使用过模型。</translation>
        </message>
        <message>
            <source>No model has been used.</source>
            <translation>尚未使用过模型。</translation>
        </message>
        <message>
            <source>No model is in use.</source>
            <translation>未使用模型。</translation>
        </message>
        <message>
            <source>No model is used.</source>
            <translation>不会使用任何模型。</translation>
        </message>
        <message>
            <source>No model service answers at the address of {name}.</source>
            <translation>{name} 的地址上没有模型服务响应。</translation>
        </message>
        <message>
            <source>No other computer is contacted.</source>
            <translation>不会访问其他任何电脑。</translation>
        </message>
        <message>
            <source>No records in {data} match{scope}, so there is nothing to change.</source>
            <translation>“{data}”中没有{scope}记录，因此没有可更改的内容。</translation>
        </message>
        <message>
            <source>No reports yet</source>
            <translation>还没有报告</translation>
        </message>
        <message>
            <source>No rows in {data} match{scope}.</source>
            <translation>“{data}”中没有{scope}记录。</translation>
        </message>
        <message>
            <source>No rows matched</source>
            <translation>没有符合条件的记录</translation>
        </message>
        <message>
            <source>No rule yet: one signature is enough.</source>
            <translation>还没有规则：一人签署即可。</translation>
        </message>
        <message>
            <source>No secret was given, so nothing has changed.</source>
            <translation>未提供机密，因此没有任何改变。</translation>
        </message>
        <message>
            <source>No system is connected.</source>
            <translation>尚未连接任何系统。</translation>
        </message>
        <message>
            <source>No system yet.</source>
            <translation>尚无系统。</translation>
        </message>
        <message>
            <source>No target</source>
            <translation>不对比目标</translation>
        </message>
        <message>
            <source>No target is set for that figure.</source>
            <translation>该指标没有设定目标。</translation>
        </message>
        <message>
            <source>No team store is contacted, and no connected system is changed.</source>
            <translation>不会访问任何团队服务器，也不会更改任何已连接的系统。</translation>
        </message>
        <message>
            <source>No tool can be used yet. Under Connections, switch changes on, or mark the tools that only read.</source>
            <translation>还没有可用的工具。请在“连接”中允许更改，或标记只读的工具。</translation>
        </message>
        <message>
            <source>No tool has those words.</source>
            <translation>没有包含这些词的工具。</translation>
        </message>
        <message>
            <source>No tools are known yet. Add --refresh.</source>
            <translation>还没有已知的工具。请加上 --refresh。</translation>
        </message>
        <message>
            <source>No tools yet</source>
            <translation>还没有工具</translation>
        </message>
        <message>
            <source>Nobody</source>
            <translation>无</translation>
        </message>
        <message>
            <source>Nobody can be their own deputy.</source>
            <translation>不能把本人设为代理人。</translation>
        </message>
        <message>
            <source>Nobody countersigns their own request.</source>
            <translation>不能会签自己的申请。</translation>
        </message>
        <message>
            <source>None</source>
            <translation>无</translation>
        </message>
        <message>
            <source>None yet. Choose “Save question” under an answer.</source>
            <translation>还没有。请在回答下方选择“保存问题”。</translation>
        </message>
        <message>
            <source>None yet. Correct a form and run it, and the request is kept here.</source>
            <translation>还没有。更正表单并运行后，该请求会保存在这里。</translation>
        </message>
        <message>
            <source>None yet. Define one, and use its name in any request.</source>
            <translation>还没有。定义之后，即可在任何请求中使用它的名称。</translation>
        </message>
        <message>
            <source>None yet. The data's own are used.</source>
            <translation>还没有。目前使用数据自带的选项。</translation>
        </message>
        <message>
            <source>None yet. When Countersign asks what you mean, your answer is kept here.</source>
            <translation>还没有。Countersign 询问您的意思时，您的回答会保存在这里。</translation>
        </message>
        <message>
            <source>None.</source>
            <translation>无。</translation>
        </message>
        <message>
            <source>None: every row that is not empty counts.</source>
            <translation>无：所有非空行均已计入。</translation>
        </message>
        <message>
            <source>Not done</source>
            <translation>未完成</translation>
        </message>
        <message>
            <source>Not done. {reasons}</source>
            <translation>未完成。{reasons}</translation>
        </message>
        <message>
            <source>Not every record could be read, so nothing was exported.</source>
            <translation>未能读取全部记录，因此没有导出。</translation>
        </message>
        <message>
            <source>Not every record could be searched, so the draft might miss some.</source>
            <translation>未能搜索全部记录，草稿可能有遗漏。</translation>
        </message>
        <message>
            <source>Not in use: this data is no longer here.</source>
            <translation>未生效：这份数据已不存在。</translation>
        </message>
        <message>
            <source>Not in use: what it is worked out from is no longer in {data}.</source>
            <translation>未生效：{data}中已没有计算它所需的内容。</translation>
        </message>
        <message>
            <source>Not in your conversations</source>
            <translation>不在您的对话中</translation>
        </message>
        <message>
            <source>Not known yet. Used by {people}.</source>
            <translation>尚未收录。使用者：{people}。</translation>
        </message>
        <message>
            <source>Not now</source>
            <translation>暂不</translation>
        </message>
        <message>
            <source>Not read yet</source>
            <translation>尚未读取</translation>
        </message>
        <message>
            <source>Not sent yet.</source>
            <translation>尚未发送。</translation>
        </message>
        <message>
            <source>Not sent.</source>
            <translation>未发送。</translation>
        </message>
        <message>
            <source>Not sent. {reasons}</source>
            <translation>未发送。{reasons}</translation>
        </message>
        <message>
            <source>Not supported</source>
            <translation>不支持</translation>
        </message>
        <message>
            <source>Not tested</source>
            <translation>未测试</translation>
        </message>
        <message>
            <source>Not used from your request: {words}.</source>
            <translation>请求中未用到的内容：{words}。</translation>
        </message>
        <message>
            <source>Not used: {words}. Add what is missing below, or run without it.</source>
            <translation>未使用：{words}。可在下方补充，或忽略它直接运行。</translation>
        </message>
        <message>
            <source>Not used: {words}. Run without it, or ask in other words.</source>
            <translation>未使用：{words}。可忽略它直接运行，或换个说法。</translation>
        </message>
        <message>
            <source>Not working</source>
            <translation>无法使用</translation>
        </message>
        <message>
            <source>Note</source>
            <translation>备注</translation>
        </message>
        <message>
            <source>Nothing</source>
            <translation>不除</translation>
        </message>
        <message>
            <source>Nothing can be sent through “{name}”.</source>
            <translation>无法通过“{name}”发送。</translation>
        </message>
        <message>
            <source>Nothing can be signed now.</source>
            <translation>现在无法签署。</translation>
        </message>
        <message>
            <source>Nothing changes in the system itself. Earlier answers stay.</source>
            <translation>系统本身不会有任何改变。以前的回答会保留。</translation>
        </message>
        <message>
            <source>Nothing chosen yet</source>
            <translation>尚未选择</translation>
        </message>
        <message>
            <source>Nothing found</source>
            <translation>未找到结果</translation>
        </message>
        <message>
            <source>Nothing goes to an AI service</source>
            <translation>数据不会发给 AI 服务</translation>
        </message>
        <message>
            <source>Nothing has been added or started. If you trust these, add --start.</source>
            <translation>尚未添加或启动任何服务器。如果信任它们，请加上 --start。</translation>
        </message>
        <message>
            <source>Nothing has been changed</source>
            <translation>尚未做任何更改</translation>
        </message>
        <message>
            <source>Nothing has been learned under “{id}”.</source>
            <translation>没有编号为“{id}”的学习记录。</translation>
        </message>
        <message>
            <source>Nothing has been learned yet.</source>
            <translation>还没有学到任何内容。</translation>
        </message>
        <message>
            <source>Nothing has been read yet</source>
            <translation>尚未读取任何数据</translation>
        </message>
        <message>
            <source>Nothing has been started. A command runs on this computer with your rights: add only those you trust.</source>
            <translation>尚未启动任何服务器。命令会以您的权限在本机运行，请只添加您信任的。</translation>
        </message>
        <message>
            <source>Nothing has changed yet.</source>
            <translation>尚未作任何更改。</translation>
        </message>
        <message>
            <source>Nothing has changed.</source>
            <translation>未作任何更改。</translation>
        </message>
        <message>
            <source>Nothing has happened yet</source>
            <translation>还没有任何操作</translation>
        </message>
        <message>
            <source>Nothing is erased for its age.</source>
            <translation>不会因为到期而清除任何内容。</translation>
        </message>
        <message>
            <source>Nothing is kept from hosted models.</source>
            <translation>尚未限定任何数据不发给托管模型。</translation>
        </message>
        <message>
            <source>Nothing is set in {place}.</source>
            <translation>{place} 中没有任何设置。</translation>
        </message>
        <message>
            <source>Nothing is waiting for you</source>
            <translation>没有待您处理的事项</translation>
        </message>
        <message>
            <source>Nothing is wrong.</source>
            <translation>未发现问题。</translation>
        </message>
        <message>
            <source>Nothing leaves this computer</source>
            <translation>数据不会离开这台电脑</translation>
        </message>
        <message>
            <source>Nothing leaves this computer.</source>
            <translation>数据不会离开这台电脑。</translation>
        </message>
        <message>
            <source>Nothing leaves this computer. It is slower than a service, and more often needs correcting.</source>
            <translation>数据不会离开这台电脑。速度比模型服务慢，也更常需要更正。</translation>
        </message>
        <message>
            <source>Nothing links “{name}” to “{other}”.</source>
            <translation>“{name}”和“{other}”之间没有关联。</translation>
        </message>
        <message>
            <source>Nothing matches</source>
            <translation>没有匹配项</translation>
        </message>
        <message>
            <source>Nothing matches.</source>
            <translation>没有匹配项。</translation>
        </message>
        <message>
            <source>Nothing there can be changed. With writing on, you can sign changes.</source>
            <translation>无法更改那里的任何内容。开启写入后，您可以签署更改。</translation>
        </message>
        <message>
            <source>Nothing to change</source>
            <translation>无需更改</translation>
        </message>
        <message>
            <source>Nothing to name yet</source>
            <translation>还没有可命名的内容</translation>
        </message>
        <message>
            <source>Nothing was changed, created or sent: no draft was made.</source>
            <translation>未更改、创建或发送任何内容：没有生成草稿。</translation>
        </message>
        <message>
            <source>Nothing was changed.</source>
            <translation>未作任何更改。</translation>
        </message>
        <message>
            <source>Nothing was changed. What would you like me to do?</source>
            <translation>未作任何更改。您希望我做什么？</translation>
        </message>
        <message>
            <source>Nothing was written. Sign in again under Connections, and the signed draft will run.</source>
            <translation>未写入任何内容。请在“连接”中重新登录，已签署的草稿随后就会执行。</translation>
        </message>
        <message>
            <source>Number of records</source>
            <translation>记录条数</translation>
        </message>
        <message>
            <source>Number of rows</source>
            <translation>行数</translation>
        </message>
        <message>
            <source>Number of {things}</source>
            <translation>{things}数</translation>
        </message>
        <message>
            <source>Numbers</source>
            <translation>数字</translation>
        </message>
        <message>
            <source>Numbers have a decimal comma: 1,5 is one and a half.</source>
            <translation>数字以逗号作小数点：1,5 表示 1.5。</translation>
        </message>
        <message>
            <source>Numbers in brackets are negative.</source>
            <translation>括号中的数字为负数。</translation>
        </message>
        <message>
            <source>Of the window and the command line. An answer comes in the language of its question.</source>
            <translation>窗口和命令行的语言。回答仍使用提问的语言。</translation>
        </message>
        <message>
            <source>Off</source>
            <translation>停用</translation>
        </message>
        <message>
            <source>Old value: {value}</source>
            <translation>原值：{value}</translation>
        </message>
        <message>
            <source>Older requests and finished drafts are erased. Activity still shows who acted and when.</source>
            <translation>更早的请求和已结束的草稿会被清除。操作记录仍显示谁在何时做了操作。</translation>
        </message>
        <message>
            <source>Ollama passes requests for {name} on to {host}. Nothing has been sent there yet.</source>
            <translation>Ollama 会把对 {name} 的请求转发到 {host}。目前尚未向其发送任何内容。</translation>
        </message>
        <message>
            <source>Once a person has spent this much in a calendar month, the model stops. A model on another computer is used only if this policy gives its price.</source>
            <translation>一个人在一个自然月内的花费达到此数后，模型即停止。只有本策略给出了价格，才会使用其他电脑上的模型。</translation>
        </message>
        <message>
            <source>Once a person has used this many tokens in a calendar month, the model stops.</source>
            <translation>一个人在一个自然月内用完这么多令牌后，模型即停止。</translation>
        </message>
        <message>
            <source>Once a request has used this many tokens, the model takes no further step.</source>
            <translation>一个请求用完这么多词元后，模型不再继续。</translation>
        </message>
        <message>
            <source>Once sent, a message cannot be taken back.</source>
            <translation>消息一经发送，无法撤回。</translation>
        </message>
        <message>
            <source>Once you have joined, you can use connected systems and sign drafts.</source>
            <translation>加入团队后，即可使用已连接的系统并签署草稿。</translation>
        </message>
        <message>
            <source>One calculation can read only one system.</source>
            <translation>一次计算只能读取一个系统。</translation>
        </message>
        <message>
            <source>One signature: {who}</source>
            <translation>需一人签字：{who}</translation>
        </message>
        <message>
            <source>Only</source>
            <translation>筛选条件</translation>
        </message>
        <message>
            <source>Only IT can change these. Your own choices return if IT lifts them.</source>
            <translation>只有 IT 能更改这些设置。IT 取消后，您自己的选择会恢复。</translation>
        </message>
        <message>
            <source>Only a change that expired or was not done can be drafted again, at its own desk.</source>
            <translation>只有已过期或未完成的变更才能重新起草，且须在原来的电脑上进行。</translation>
        </message>
        <message>
            <source>Only a message can have attachments.</source>
            <translation>只有邮件可以带附件。</translation>
        </message>
        <message>
            <source>Only a signed draft can change anything.</source>
            <translation>只有已签署的草稿才能修改数据。</translation>
        </message>
        <message>
            <source>Only a total or a count can be split into shares.</source>
            <translation>只有合计或计数才能计算占比。</translation>
        </message>
        <message>
            <source>Only an admin can change it.</source>
            <translation>只有管理员可以修改。</translation>
        </message>
        <message>
            <source>Only an admin can do that.</source>
            <translation>只有管理员可以这样做。</translation>
        </message>
        <message>
            <source>Only groups whose figure is</source>
            <translation>分组的指标须满足</translation>
        </message>
        <message>
            <source>Only if Power BI will not list them for your account. The model's owner knows their names.</source>
            <translation>仅在 Power BI 不向您的账户列出它们时才需填写。名称可询问模型的所有者。</translation>
        </message>
        <message>
            <source>Only if you do not sign in through the browser.</source>
            <translation>仅在不通过浏览器登录时需要。</translation>
        </message>
        <message>
            <source>Only if you do not sign in through the browser. It lasts about an hour.</source>
            <translation>仅在不通过浏览器登录时需要，有效期约一小时。</translation>
        </message>
        <message>
            <source>Only models on this computer are used.</source>
            <translation>只使用这台电脑上的模型。</translation>
        </message>
        <message>
            <source>Only reads</source>
            <translation>只读</translation>
        </message>
        <message>
            <source>Only the connections provided</source>
            <translation>只能使用统一提供的连接</translation>
        </message>
        <message>
            <source>Only the first {count:,} of {all:,} characters are shown.</source>
            <translation>共 {all:,} 个字符，只显示前 {count:,} 个。</translation>
        </message>
        <message>
            <source>Only the first {count:,} rows of “{name}” were read. Narrow the request.</source>
            <translation>只读取了“{name}”的前 {count:,} 行。请缩小请求范围。</translation>
        </message>
        <message>
            <source>Only the person who asked for this change can do that.</source>
            <translation>只有此变更的申请人才能执行该操作。</translation>
        </message>
        <message>
            <source>Only the rows where</source>
            <translation>仅限符合以下条件的记录</translation>
        </message>
        <message>
            <source>Only the values that this draft changes can be edited.</source>
            <translation>只能编辑此草稿所变更的值。</translation>
        </message>
        <message>
            <source>Only those chosen</source>
            <translation>只看已选</translation>
        </message>
        <message>
            <source>Only verified encryption</source>
            <translation>只用经过验证的加密</translation>
        </message>
        <message>
            <source>Only verified encryption is used.</source>
            <translation>只使用经过验证的加密连接。</translation>
        </message>
        <message>
            <source>Only when something was assumed</source>
            <translation>仅在有假设时显示</translation>
        </message>
        <message>
            <source>Only {count:,} of {rows:,} records could be read, so nothing was exported.</source>
            <translation>{rows:,} 条记录中只能读取 {count:,} 条，因此未导出任何内容。</translation>
        </message>
        <message>
            <source>Open</source>
            <translation>打开</translation>
        </message>
        <message>
            <source>Open Countersign there.</source>
            <translation>请在那台电脑上打开 Countersign。</translation>
        </message>
        <message>
            <source>Open a file…</source>
            <translation>打开文件…</translation>
        </message>
        <message>
            <source>Open a record in {source}</source>
            <translation>在{source}中打开记录</translation>
        </message>
        <message>
            <source>Open drafts that will not run, as they may have been sent since: {count}. Check before asking again.</source>
            <translation>有 {count} 份未完成的草稿不会执行，因为它们可能在备份之后已经发出。请先核实，再重新提出。</translation>
        </message>
        <message>
            <source>Open it in the program that made it, and save it again.</source>
            <translation>请用创建它的程序打开，并重新保存。</translation>
        </message>
        <message>
            <source>Open it in {source}</source>
            <translation>在{source}中打开</translation>
        </message>
        <message>
            <source>Open one to follow it from request to receipt.</source>
            <translation>打开任意一条，可查看从请求到回执的全过程。</translation>
        </message>
        <message>
            <source>Open the chosen row in {system}</source>
            <translation>在{system}中打开所选行</translation>
        </message>
        <message>
            <source>Open the folder</source>
            <translation>打开文件夹</translation>
        </message>
        <message>
            <source>Open the semantic model in Power BI, and copy the address from your browser.</source>
            <translation>在 Power BI 中打开该语义模型，然后从浏览器复制地址。</translation>
        </message>
        <message>
            <source>Open {data} in {system}</source>
            <translation>在{system}中打开{data}</translation>
        </message>
        <message>
            <source>Opening the draft…</source>
            <translation>正在打开草稿…</translation>
        </message>
        <message>
            <source>Opening the file…</source>
            <translation>正在打开文件…</translation>
        </message>
        <message>
            <source>Opening the report…</source>
            <translation>正在打开报告…</translation>
        </message>
        <message>
            <source>Order</source>
            <translation>排序</translation>
        </message>
        <message>
            <source>Order by {field}</source>
            <translation>按{field}排序</translation>
        </message>
        <message>
            <source>Order of the date</source>
            <translation>日期顺序</translation>
        </message>
        <message>
            <source>Order {order} has already been refunded in full.</source>
            <translation>订单 {order} 已全额退款。</translation>
        </message>
        <message>
            <source>Orders by {a}.</source>
            <translation>按{a}排序。</translation>
        </message>
        <message>
            <source>Other desks keep their own logs and reports.</source>
            <translation>其他电脑各自保留着日志和报告。</translation>
        </message>
        <message>
            <source>Other details</source>
            <translation>其他内容</translation>
        </message>
        <message>
            <source>Other details, as JSON</source>
            <translation>其他内容（JSON 格式）</translation>
        </message>
        <message>
            <source>Other headers</source>
            <translation>其他请求头</translation>
        </message>
        <message>
            <source>Other models…</source>
            <translation>其他模型…</translation>
        </message>
        <message>
            <source>Other tools</source>
            <translation>其他工具</translation>
        </message>
        <message>
            <source>Other words for it</source>
            <translation>其他说法</translation>
        </message>
        <message>
            <source>Others on the network could then read your sign-in and your data.</source>
            <translation>网络上的其他人将可能看到您的登录信息和数据。</translation>
        </message>
        <message>
            <source>Out of date</source>
            <translation>已失效</translation>
        </message>
        <message>
            <source>Out of date: {what}</source>
            <translation>已失效：{what}</translation>
        </message>
        <message>
            <source>Outbox</source>
            <translation>发件箱</translation>
        </message>
        <message>
            <source>Outcome</source>
            <translation>结果</translation>
        </message>
        <message>
            <source>Overview</source>
            <translation>概览</translation>
        </message>
        <message>
            <source>Page {number}</source>
            <translation>第 {number} 页</translation>
        </message>
        <message>
            <source>Page {pages} has no text and may be a scan. A search finds nothing on it.</source>
            <translation>第 {pages} 页没有文字，可能是扫描件，搜索不到其中的内容。</translation>
        </message>
        <message>
            <source>Pages {pages} have no text and may be scans. A search finds nothing on them.</source>
            <translation>第 {pages} 页没有文字，可能是扫描件，搜索不到其中的内容。</translation>
        </message>
        <message>
            <source>Pairs every row with every row of {a}.</source>
            <translation>将每一行与{a}的每一行配对。</translation>
        </message>
        <message>
            <source>Part of Countersign is missing from this computer: {names}.</source>
            <translation>这台电脑上的 Countersign 缺少组件：{names}。</translation>
        </message>
        <message>
            <source>Partly done</source>
            <translation>部分完成</translation>
        </message>
        <message>
            <source>Passed</source>
            <translation>通过</translation>
        </message>
        <message>
            <source>Password</source>
            <translation>密码</translation>
        </message>
        <message>
            <source>Password store</source>
            <translation>密码库</translation>
        </message>
        <message>
            <source>Password: </source>
            <translation>密码：</translation>
        </message>
        <message>
            <source>Passwords and tokens are kept in this computer's password store, and never shown to a model.</source>
            <translation>密码和令牌保存在这台电脑的密码库中，绝不会提供给模型。</translation>
        </message>
        <message>
            <source>Paste the list of servers from another program, or open its file.</source>
            <translation>粘贴其他程序的服务器列表，或打开其文件。</translation>
        </message>
        <message>
            <source>People</source>
            <translation>成员</translation>
        </message>
        <message>
            <source>People cannot add connections, and those that they added before are put aside.</source>
            <translation>用户不能添加连接，此前添加的连接暂不可用。</translation>
        </message>
        <message>
            <source>People cannot choose plain text or an unchecked certificate for a connection, model or team store.</source>
            <translation>用户不能为连接、模型或团队库选择明文传输或未经验证的证书。</translation>
        </message>
        <message>
            <source>People's own MCP servers are put aside.</source>
            <translation>用户自己的 MCP 服务器暂不可用。</translation>
        </message>
        <message>
            <source>People's own connections are put aside.</source>
            <translation>用户自己的连接暂不可用。</translation>
        </message>
        <message>
            <source>Percentage</source>
            <translation>百分比</translation>
        </message>
        <message>
            <source>Percentages do not add up to anything meaningful.</source>
            <translation>百分比相加没有实际意义。</translation>
        </message>
        <message>
            <source>Period</source>
            <translation>期间</translation>
        </message>
        <message>
            <source>Periods</source>
            <translation>时间段</translation>
        </message>
        <message>
            <source>Person</source>
            <translation>人员</translation>
        </message>
        <message>
            <source>Person {number}</source>
            <translation>第 {number} 位成员</translation>
        </message>
        <message>
            <source>Pictures (*.png *.jpg *.jpeg)</source>
            <translation>图片 (*.png *.jpg *.jpeg)</translation>
        </message>
        <message>
            <source>Pin to the top</source>
            <translation>置顶</translation>
        </message>
        <message>
            <source>Point: 1,234.5</source>
            <translation>句点：1,234.5</translation>
        </message>
        <message>
            <source>Policy</source>
            <translation>规定</translation>
        </message>
        <message>
            <source>Port</source>
            <translation>端口</translation>
        </message>
        <message>
            <source>Posts messages in one Teams channel.</source>
            <translation>在一个 Teams 频道中发布消息。</translation>
        </message>
        <message>
            <source>Posts messages in your Slack channels.</source>
            <translation>在您的 Slack 频道中发布消息。</translation>
        </message>
        <message>
            <source>Power BI does not say when this data was last refreshed.</source>
            <translation>Power BI 未提供此数据的上次刷新时间。</translation>
        </message>
        <message>
            <source>Power BI last refreshed this data on {time}.</source>
            <translation>Power BI 上次刷新此数据的时间为 {time}。</translation>
        </message>
        <message>
            <source>Power BI would not give all the rows. Narrow the request.</source>
            <translation>Power BI 未提供全部行。请缩小请求范围。</translation>
        </message>
        <message>
            <source>PowerPoint template</source>
            <translation>PowerPoint 模板</translation>
        </message>
        <message>
            <source>Prepared the change for signing</source>
            <translation>已备好待签署的变更</translation>
        </message>
        <message>
            <source>Preparing {name}</source>
            <translation>正在准备 {name}</translation>
        </message>
        <message>
            <source>Presentations (*.pptx *.potx)</source>
            <translation>演示文稿 (*.pptx *.potx)</translation>
        </message>
        <message>
            <source>Press Enter on a figure to see where it comes from.</source>
            <translation>在数字上按回车键可查看来源。</translation>
        </message>
        <message>
            <source>Press Enter on a name to drill down.</source>
            <translation>在名称上按回车键可下钻。</translation>
        </message>
        <message>
            <source>Press Tab for {name}</source>
            <translation>按 Tab 键补全为{name}</translation>
        </message>
        <message>
            <source>Prices and budget</source>
            <translation>价格和预算</translation>
        </message>
        <message>
            <source>Prices are for a million tokens, in the currency that you pay in, and count from now on. When the month's budget is spent, the model stops.</source>
            <translation>价格按每百万词元、以您付款的货币填写，从现在起生效。当月预算用完后，模型即停用。</translation>
        </message>
        <message>
            <source>Prices of models</source>
            <translation>模型价格</translation>
        </message>
        <message>
            <source>Production</source>
            <translation>生产环境</translation>
        </message>
        <message>
            <source>Progress</source>
            <translation>进度</translation>
        </message>
        <message>
            <source>Proxy</source>
            <translation>代理</translation>
        </message>
        <message>
            <source>Put quotation marks around any value that holds the separator, or export the file again.</source>
            <translation>请给含有分隔符的值加上引号，或重新导出文件。</translation>
        </message>
        <message>
            <source>Put quotes around a value that has spaces.</source>
            <translation>含空格的值请加上引号。</translation>
        </message>
        <message>
            <source>Put the lower end first.</source>
            <translation>请把较小的一端放在前面。</translation>
        </message>
        <message>
            <source>Puts {a} and {b} together.</source>
            <translation>合并{a}和{b}。</translation>
        </message>
        <message>
            <source>Quarter</source>
            <translation>季度</translation>
        </message>
        <message>
            <source>Questions to begin with</source>
            <translation>可以先问这些</translation>
        </message>
        <message>
            <source>Quoted from {document}</source>
            <translation>引自《{document}》</translation>
        </message>
        <message>
            <source>Qwen (Alibaba Cloud)</source>
            <translation>通义千问（阿里云）</translation>
        </message>
        <message>
            <source>Q{quarter} {year}</source>
            <translation>{year}年第{quarter}季度</translation>
        </message>
        <message>
            <source>Rank within each {group}</source>
            <translation>在每个{group}内排名</translation>
        </message>
        <message>
            <source>Ratio</source>
            <translation>比值</translation>
        </message>
        <message>
            <source>Read</source>
            <translation>读取时间</translation>
        </message>
        <message>
            <source>Read a second table on its own</source>
            <translation>单独读取第二个表格</translation>
        </message>
        <message>
            <source>Read all rows as one table</source>
            <translation>将所有行读作一个表格</translation>
        </message>
        <message>
            <source>Read as text, with {separators} between the columns.</source>
            <translation>按文本读取，各列以{separators}分隔。</translation>
        </message>
        <message>
            <source>Read fewer rows or fields, and check that each join has a condition.</source>
            <translation>请减少读取的行或字段，并确认每个关联都有条件。</translation>
        </message>
        <message>
            <source>Read from {source}</source>
            <translation>从{source}读取</translation>
        </message>
        <message>
            <source>Read from {system}</source>
            <translation>从{system}读取数据</translation>
        </message>
        <message>
            <source>Read it again</source>
            <translation>重新读取</translation>
        </message>
        <message>
            <source>Read it again before you go on.</source>
            <translation>请重新阅读后再继续。</translation>
        </message>
        <message>
            <source>Read-only</source>
            <translation>只读</translation>
        </message>
        <message>
            <source>Read: cached</source>
            <translation>读取：缓存</translation>
        </message>
        <message>
            <source>Read: new</source>
            <translation>读取：新的</translation>
        </message>
        <message>
            <source>Reading from {source} with “{tool}”…</source>
            <translation>正在用“{tool}”从{source}读取…</translation>
        </message>
        <message>
            <source>Reading page {number:,} of {count:,}…</source>
            <translation>正在读取第 {number:,} 页，共 {count:,} 页…</translation>
        </message>
        <message>
            <source>Reading the earlier period…</source>
            <translation>正在读取对比期…</translation>
        </message>
        <message>
            <source>Reading the file</source>
            <translation>正在读取文件</translation>
        </message>
        <message>
            <source>Reading the rows behind it…</source>
            <translation>正在读取明细…</translation>
        </message>
        <message>
            <source>Reading the sheet “{sheet}”…</source>
            <translation>正在读取工作表“{sheet}”…</translation>
        </message>
        <message>
            <source>Reading the target…</source>
            <translation>正在读取目标…</translation>
        </message>
        <message>
            <source>Reading the trend…</source>
            <translation>正在读取走势…</translation>
        </message>
        <message>
            <source>Reading what has happened…</source>
            <translation>正在读取操作记录…</translation>
        </message>
        <message>
            <source>Reading {data}{scope}…</source>
            <translation>正在从“{data}”读取{scope}数据…</translation>
        </message>
        <message>
            <source>Reading “{file}”…</source>
            <translation>正在读取“{file}”…</translation>
        </message>
        <message>
            <source>Reading…</source>
            <translation>正在读取…</translation>
        </message>
        <message>
            <source>Reads a semantic model and its measures.</source>
            <translation>读取语义模型及其度量值。</translation>
        </message>
        <message>
            <source>Reads accounts, calls, details and samples, and plans calls. Not for Vault CRM.</source>
            <translation>读取客户、拜访、产品讲解和样品，并计划拜访。不适用于 Vault CRM。</translation>
        </message>
        <message>
            <source>Reads datasets and the metrics that are defined on them.</source>
            <translation>读取数据集及其上定义的指标。</translation>
        </message>
        <message>
            <source>Reads tables and saved questions.</source>
            <translation>读取数据表和已保存的问题。</translation>
        </message>
        <message>
            <source>Reads the tables and views of a database. It never writes.</source>
            <translation>读取数据库的表和视图，从不写入。</translation>
        </message>
        <message>
            <source>Reads {a}.</source>
            <translation>读取{a}。</translation>
        </message>
        <message>
            <source>Reads, adds and changes accounts, opportunities and other records.</source>
            <translation>读取、新建和更改客户、商机及其他记录。</translation>
        </message>
        <message>
            <source>Reads, adds and changes contacts, companies and deals.</source>
            <translation>读取、新建和更改联系人、公司和交易。</translation>
        </message>
        <message>
            <source>Reads, adds and changes parties and opportunities.</source>
            <translation>读取、新增和修改往来单位与商机。</translation>
        </message>
        <message>
            <source>Receipt</source>
            <translation>回执</translation>
        </message>
        <message>
            <source>Receipt for {what}: {state}</source>
            <translation>{what}的回执：{state}</translation>
        </message>
        <message>
            <source>Recent</source>
            <translation>最近</translation>
        </message>
        <message>
            <source>Recent conversations</source>
            <translation>最近的对话</translation>
        </message>
        <message>
            <source>Recognised {names}</source>
            <translation>已识别{names}</translation>
        </message>
        <message>
            <source>Recommended.</source>
            <translation>推荐。</translation>
        </message>
        <message>
            <source>Record</source>
            <translation>记录</translation>
        </message>
        <message>
            <source>Record or words</source>
            <translation>记录或关键词</translation>
        </message>
        <message>
            <source>Records in {data}</source>
            <translation>“{data}”中的记录</translation>
        </message>
        <message>
            <source>Records in “{name}” will really be changed, under your account, each only after it is signed.</source>
            <translation>“{name}”中的记录将以您的账户被真实更改，每项都须先经签署。</translation>
        </message>
        <message>
            <source>Records left out when it was signed: {count:,}</source>
            <translation>签署时排除的记录：{count:,} 条</translation>
        </message>
        <message>
            <source>Reject</source>
            <translation>驳回</translation>
        </message>
        <message>
            <source>Rejected</source>
            <translation>已驳回</translation>
        </message>
        <message>
            <source>Rejected {what}. {detail}</source>
            <translation>驳回了{what}。{detail}</translation>
        </message>
        <message>
            <source>Release</source>
            <translation>解除</translation>
        </message>
        <message>
            <source>Remember</source>
            <translation>记住</translation>
        </message>
        <message>
            <source>Remove</source>
            <translation>移除</translation>
        </message>
        <message>
            <source>Remove a model, its key, and its file if it was downloaded</source>
            <translation>移除模型及其密钥；下载的文件也一并删除</translation>
        </message>
        <message>
            <source>Remove it</source>
            <translation>确认移除</translation>
        </message>
        <message>
            <source>Remove the condition</source>
            <translation>移除条件</translation>
        </message>
        <message>
            <source>Remove the copy</source>
            <translation>移除副本</translation>
        </message>
        <message>
            <source>Remove the document</source>
            <translation>移除文档</translation>
        </message>
        <message>
            <source>Remove the link</source>
            <translation>取消关联</translation>
        </message>
        <message>
            <source>Remove the model</source>
            <translation>移除模型</translation>
        </message>
        <message>
            <source>Remove the report</source>
            <translation>移除报告</translation>
        </message>
        <message>
            <source>Remove this connection</source>
            <translation>移除此连接</translation>
        </message>
        <message>
            <source>Remove this copy, with any signed changes to it? Your own file stays as it is.</source>
            <translation>要移除此副本及其已签署的更改吗？您自己的文件保持不变。</translation>
        </message>
        <message>
            <source>Remove this model, with its key or its downloaded file?</source>
            <translation>移除此模型，连同其密钥或已下载的文件？</translation>
        </message>
        <message>
            <source>Remove this report and its figures? Files that you saved stay where they are.</source>
            <translation>移除此报告及其数字？已保存的文件不受影响。</translation>
        </message>
        <message>
            <source>Remove {field}</source>
            <translation>移除{field}</translation>
        </message>
        <message>
            <source>Remove “{name}”, with its sign-in and your words for it? Its unfinished drafts can no longer run.</source>
            <translation>要移除“{name}”及其登录信息和业务用语吗？其未完成的草稿将无法执行。</translation>
        </message>
        <message>
            <source>Removed a report</source>
            <translation>移除了报告</translation>
        </message>
        <message>
            <source>Removed the connection “{subject}”</source>
            <translation>移除了连接“{subject}”</translation>
        </message>
        <message>
            <source>Removed {name}.</source>
            <translation>已移除 {name}。</translation>
        </message>
        <message>
            <source>Remove…</source>
            <translation>移除…</translation>
        </message>
        <message>
            <source>Removing…</source>
            <translation>正在移除…</translation>
        </message>
        <message>
            <source>Rename</source>
            <translation>重命名</translation>
        </message>
        <message>
            <source>Rename or remove…</source>
            <translation>重命名或移除…</translation>
        </message>
        <message>
            <source>Rename…</source>
            <translation>重命名…</translation>
        </message>
        <message>
            <source>Repeats the header</source>
            <translation>重复的表头</translation>
        </message>
        <message>
            <source>Reports</source>
            <translation>报告</translation>
        </message>
        <message>
            <source>Reports to {name}</source>
            <translation>上级是{name}</translation>
        </message>
        <message>
            <source>Request</source>
            <translation>请求</translation>
        </message>
        <message>
            <source>Requests that you accepted or corrected, and that ended well. A model sees them as examples.</source>
            <translation>您接受或更正过、且顺利完成的请求。模型会把它们当作示例。</translation>
        </message>
        <message>
            <source>Restored the backup of {time} into {folder}.</source>
            <translation>已把 {time} 的备份恢复到 {folder}。</translation>
        </message>
        <message>
            <source>Result of the calculation</source>
            <translation>计算结果</translation>
        </message>
        <message>
            <source>Results</source>
            <translation>结果</translation>
        </message>
        <message>
            <source>Resume</source>
            <translation>继续下载</translation>
        </message>
        <message>
            <source>Review</source>
            <translation>审阅</translation>
        </message>
        <message>
            <source>Reword any sentence, or untick a section. The figures stay as they were read.</source>
            <translation>可以改写任何句子，或取消勾选某一节。数字保持读取时的原样。</translation>
        </message>
        <message>
            <source>Roles</source>
            <translation>角色</translation>
        </message>
        <message>
            <source>Row</source>
            <translation>行</translation>
        </message>
        <message>
            <source>Row {row} starts a second table, which is read on its own and not counted here.</source>
            <translation>第 {row} 行起是第二个表格，已单独读取，不计入此处。</translation>
        </message>
        <message>
            <source>Row {row}: {text}</source>
            <translation>第 {row} 行：{text}</translation>
        </message>
        <message>
            <source>Rows</source>
            <translation>行数</translation>
        </message>
        <message>
            <source>Rows left out</source>
            <translation>未计入的行</translation>
        </message>
        <message>
            <source>Rows marked “{text}” are counted as records, because they do not add up the rows above.</source>
            <translation>标有“{text}”的行并非上方各行之和，因此按记录计入。</translation>
        </message>
        <message>
            <source>Rows that are linked to records outside your access are left out.</source>
            <translation>与您权限之外的记录相关联的行未计入。</translation>
        </message>
        <message>
            <source>Rows that repeat the header were left out: {count:,}.</source>
            <translation>已排除 {count:,} 个重复的表头行。</translation>
        </message>
        <message>
            <source>Rows that you chose to leave out: {count:,}, such as “{text}”.</source>
            <translation>您选择排除的行：{count:,} 行，例如“{text}”。</translation>
        </message>
        <message>
            <source>Rows with a {field}</source>
            <translation>有{field}的行数</translation>
        </message>
        <message>
            <source>Rows with no {field} are left out.</source>
            <translation>没有{field}的行已排除。</translation>
        </message>
        <message>
            <source>Rows with no {field} are not ranked.</source>
            <translation>没有{field}的行不参与排名。</translation>
        </message>
        <message>
            <source>Rule {number}</source>
            <translation>第 {number} 条规则</translation>
        </message>
        <message>
            <source>Rules follow a system's address, whatever people call it. A change to any other needs the boss.</source>
            <translation>规则跟随系统的地址，与各人起的名称无关。更改其他任何系统都需要上级签字。</translation>
        </message>
        <message>
            <source>Run</source>
            <translation>运行</translation>
        </message>
        <message>
            <source>Run a model on this computer</source>
            <translation>在这台电脑上运行模型</translation>
        </message>
        <message>
            <source>Run for another period</source>
            <translation>换个期间运行</translation>
        </message>
        <message>
            <source>Run it again, or update Countersign.</source>
            <translation>请重新运行，或更新 Countersign。</translation>
        </message>
        <message>
            <source>Run it again.</source>
            <translation>请重新运行。</translation>
        </message>
        <message>
            <source>Run its form first.</source>
            <translation>请先运行它的表单。</translation>
        </message>
        <message>
            <source>Run now</source>
            <translation>立即执行</translation>
        </message>
        <message>
            <source>Run text recognition (OCR) on it, or add the original document.</source>
            <translation>请先进行文字识别（OCR），或添加原始文档。</translation>
        </message>
        <message>
            <source>Run the checks</source>
            <translation>开始检查</translation>
        </message>
        <message>
            <source>Run them from the menu under the box where you type.</source>
            <translation>可从输入框下方的菜单运行。</translation>
        </message>
        <message>
            <source>Run {command}. With no password store, name an environment variable with {other}.</source>
            <translation>请运行 {command}。如果没有密码库，请用 {other} 指定环境变量。</translation>
        </message>
        <message>
            <source>Run “{tool}” on {source}</source>
            <translation>在 {source} 上运行“{tool}”</translation>
        </message>
        <message>
            <source>Run ↵</source>
            <translation>运行 ↵</translation>
        </message>
        <message>
            <source>Running</source>
            <translation>执行中</translation>
        </message>
        <message>
            <source>Runs: {command}</source>
            <translation>运行：{command}</translation>
        </message>
        <message>
            <source>Sales</source>
            <translation>销售</translation>
        </message>
        <message>
            <source>Same as this computer</source>
            <translation>跟随系统</translation>
        </message>
        <message>
            <source>Same for all dates</source>
            <translation>同样，看有史以来的数据</translation>
        </message>
        <message>
            <source>Same for any {field}</source>
            <translation>同样，看所有{field}</translation>
        </message>
        <message>
            <source>Same for {period}</source>
            <translation>换成{period}</translation>
        </message>
        <message>
            <source>Sample company</source>
            <translation>示例公司</translation>
        </message>
        <message>
            <source>Sample company · view as</source>
            <translation>示例公司 · 当前身份</translation>
        </message>
        <message>
            <source>Sandbox</source>
            <translation>沙盒</translation>
        </message>
        <message>
            <source>Save</source>
            <translation>保存</translation>
        </message>
        <message>
            <source>Save a copy in</source>
            <translation>副本保存到</translation>
        </message>
        <message>
            <source>Save a copy with no password, and add that.</source>
            <translation>请另存一份无密码的副本，再添加该副本。</translation>
        </message>
        <message>
            <source>Save a copy without one, and add that.</source>
            <translation>请另存一份无密码的副本，再添加该副本。</translation>
        </message>
        <message>
            <source>Save a copy…</source>
            <translation>保存副本…</translation>
        </message>
        <message>
            <source>Save a report for IT</source>
            <translation>保存报告给 IT</translation>
        </message>
        <message>
            <source>Save a report for IT…</source>
            <translation>保存报告给 IT…</translation>
        </message>
        <message>
            <source>Save a support bundle</source>
            <translation>保存支持包</translation>
        </message>
        <message>
            <source>Save a support bundle…</source>
            <translation>保存支持包…</translation>
        </message>
        <message>
            <source>Save and use</source>
            <translation>保存并使用</translation>
        </message>
        <message>
            <source>Save edits</source>
            <translation>保存编辑</translation>
        </message>
        <message>
            <source>Save in…</source>
            <translation>保存到…</translation>
        </message>
        <message>
            <source>Save it anyway</source>
            <translation>仍然保存</translation>
        </message>
        <message>
            <source>Save it as .xlsx to have them checked.</source>
            <translation>请另存为 .xlsx 以便检查。</translation>
        </message>
        <message>
            <source>Save it as PDF, Word (.docx), Markdown or text.</source>
            <translation>请另存为 PDF、Word (.docx)、Markdown 或文本文件。</translation>
        </message>
        <message>
            <source>Save question</source>
            <translation>保存问题</translation>
        </message>
        <message>
            <source>Save the budget</source>
            <translation>保存预算</translation>
        </message>
        <message>
            <source>Save the choice</source>
            <translation>保存选择</translation>
        </message>
        <message>
            <source>Save the price</source>
            <translation>保存价格</translation>
        </message>
        <message>
            <source>Save the report in</source>
            <translation>报告保存到</translation>
        </message>
        <message>
            <source>Save the report, and send it yourself.</source>
            <translation>请保存报告后自行发送。</translation>
        </message>
        <message>
            <source>Save the support bundle and send it to IT.</source>
            <translation>请保存支持包并发给 IT。</translation>
        </message>
        <message>
            <source>Save the table as an Excel workbook, and add that.</source>
            <translation>请将表格另存为 Excel 工作簿后再添加。</translation>
        </message>
        <message>
            <source>Saved a report</source>
            <translation>保存了报告</translation>
        </message>
        <message>
            <source>Saved in {folder}: {names}</source>
            <translation>已保存到 {folder}：{names}</translation>
        </message>
        <message>
            <source>Saved questions</source>
            <translation>已保存的问题</translation>
        </message>
        <message>
            <source>Saved to {path}. It holds no password, name, address or business data.</source>
            <translation>已保存到 {path}。其中不含密码、名称、地址或业务数据。</translation>
        </message>
        <message>
            <source>Saved to {path}. It holds your business data, unencrypted, and no passwords.</source>
            <translation>已保存到 {path}。其中有您的业务数据，未加密；不含密码。</translation>
        </message>
        <message>
            <source>Saved to {path}. It says where the error arose, and holds none of your data.</source>
            <translation>已保存到 {path}。报告只说明出错的位置，不含您的任何数据。</translation>
        </message>
        <message>
            <source>Saved to {path}. Requests: {count:,}.</source>
            <translation>已保存到{path}，共{count:,}条请求。</translation>
        </message>
        <message>
            <source>Saved to {path}. Rows: {count:,}.</source>
            <translation>已保存到 {path}，共 {count:,} 行。</translation>
        </message>
        <message>
            <source>Saved, and in force.</source>
            <translation>已保存并生效。</translation>
        </message>
        <message>
            <source>Saved.</source>
            <translation>已保存。</translation>
        </message>
        <message>
            <source>Saved. Run “{name}” again from Saved questions, under the box where you type.</source>
            <translation>已保存。可在输入框下方的“已保存的问题”中再次运行“{name}”。</translation>
        </message>
        <message>
            <source>Saving an edit removes every signature, and the draft must be signed again.</source>
            <translation>保存编辑会清除所有签名，草稿需要重新签署。</translation>
        </message>
        <message>
            <source>Saving {count:,} rows…</source>
            <translation>正在保存 {count:,} 行…</translation>
        </message>
        <message>
            <source>Say the new value itself.</source>
            <translation>请直接说出新值。</translation>
        </message>
        <message>
            <source>Say what to break the figure down by.</source>
            <translation>请说明按什么分组。</translation>
        </message>
        <message>
            <source>Say what to compare with.</source>
            <translation>请说明与什么对比。</translation>
        </message>
        <message>
            <source>Say what to erase.</source>
            <translation>请说明要清除什么。</translation>
        </message>
        <message>
            <source>Say what to look for.</source>
            <translation>请说明要查找什么。</translation>
        </message>
        <message>
            <source>Say whether the day or the month comes first.</source>
            <translation>请说明是日在前还是月在前。</translation>
        </message>
        <message>
            <source>Say whether the decimal mark is a point or a comma.</source>
            <translation>请说明小数点用的是句点还是逗号。</translation>
        </message>
        <message>
            <source>Say whether to keep the highest or the lowest.</source>
            <translation>请说明要保留最高的还是最低的。</translation>
        </message>
        <message>
            <source>Say which field should change, and to what.</source>
            <translation>请说明要修改哪个字段，改成什么。</translation>
        </message>
        <message>
            <source>Say which figure to work out.</source>
            <translation>请说明要计算哪个指标。</translation>
        </message>
        <message>
            <source>Say which records this is about.</source>
            <translation>请说明涉及哪些记录。</translation>
        </message>
        <message>
            <source>Say whom the mail is for.</source>
            <translation>请说明邮件发给谁。</translation>
        </message>
        <message>
            <source>Say whom the message is for.</source>
            <translation>请说明消息发给谁。</translation>
        </message>
        <message>
            <source>Say why, so that the person who asked knows what to do next.</source>
            <translation>请说明原因，以便申请人知道下一步怎么做。</translation>
        </message>
        <message>
            <source>Search</source>
            <translation>搜索</translation>
        </message>
        <message>
            <source>Search by record, person or words</source>
            <translation>按记录、人员或关键词搜索</translation>
        </message>
        <message>
            <source>Search the conversations</source>
            <translation>搜索对话</translation>
        </message>
        <message>
            <source>Search the data</source>
            <translation>搜索数据</translation>
        </message>
        <message>
            <source>Search the documents</source>
            <translation>搜索文档</translation>
        </message>
        <message>
            <source>Search the drafts</source>
            <translation>搜索草稿</translation>
        </message>
        <message>
            <source>Search the fields</source>
            <translation>搜索字段</translation>
        </message>
        <message>
            <source>Search, or type a value</source>
            <translation>搜索，或直接输入</translation>
        </message>
        <message>
            <source>Searching</source>
            <translation>搜索</translation>
        </message>
        <message>
            <source>Searching the documents for “{words}”…</source>
            <translation>正在文档中搜索“{words}”…</translation>
        </message>
        <message>
            <source>Second table</source>
            <translation>第二个表格</translation>
        </message>
        <message>
            <source>Section</source>
            <translation>章节</translation>
        </message>
        <message>
            <source>Select from the datasets by name, with JOIN … ON and the usual functions for numbers, text and dates.</source>
            <translation>请按名称查询数据集，使用 JOIN … ON 以及常用的数字、文本和日期函数。</translation>
        </message>
        <message>
            <source>Semantic model's address</source>
            <translation>语义模型的地址</translation>
        </message>
        <message>
            <source>Send</source>
            <translation>发送</translation>
        </message>
        <message>
            <source>Send back</source>
            <translation>退回</translation>
        </message>
        <message>
            <source>Send the report: {title}</source>
            <translation>发送报告：{title}</translation>
        </message>
        <message>
            <source>Send through</source>
            <translation>发送渠道</translation>
        </message>
        <message>
            <source>Sending is off</source>
            <translation>未开启发送</translation>
        </message>
        <message>
            <source>Sending is on</source>
            <translation>已开启发送</translation>
        </message>
        <message>
            <source>Sending through {source}…</source>
            <translation>正在通过 {source} 发送…</translation>
        </message>
        <message>
            <source>Sends mail and reports from your Outlook mailbox.</source>
            <translation>从您的 Outlook 邮箱发送邮件和报告。</translation>
        </message>
        <message>
            <source>Sends mail and reports through your company's mail server.</source>
            <translation>通过公司的邮件服务器发送邮件和报告。</translation>
        </message>
        <message>
            <source>Send…</source>
            <translation>发送…</translation>
        </message>
        <message>
            <source>Sent at {time}. It is in {source}.</source>
            <translation>已于 {time} 发送，可在{source}中查看。</translation>
        </message>
        <message>
            <source>Sent back by {person}: “{comment}”</source>
            <translation>{person}已退回：“{comment}”</translation>
        </message>
        <message>
            <source>Sent by you</source>
            <translation>您发出的</translation>
        </message>
        <message>
            <source>Sent to the address with every request, with spaces between them.</source>
            <translation>随每个请求发送到该地址，用空格分隔。</translation>
        </message>
        <message>
            <source>Separate the files</source>
            <translation>拆分文件</translation>
        </message>
        <message>
            <source>Separate them with commas</source>
            <translation>用逗号分隔</translation>
        </message>
        <message>
            <source>Separate…</source>
            <translation>拆分…</translation>
        </message>
        <message>
            <source>Service</source>
            <translation>服务</translation>
        </message>
        <message>
            <source>Service address</source>
            <translation>服务地址</translation>
        </message>
        <message>
            <source>Service key</source>
            <translation>服务密钥</translation>
        </message>
        <message>
            <source>Set COUNTERSIGN_MODEL to the server's name for the model.</source>
            <translation>请将 COUNTERSIGN_MODEL 设为该模型在服务器上的名称。</translation>
        </message>
        <message>
            <source>Set against the target</source>
            <translation>与目标对比</translation>
        </message>
        <message>
            <source>Set by your organisation</source>
            <translation>由您的组织设置</translation>
        </message>
        <message>
            <source>Set in {place}: {names}.</source>
            <translation>{place} 中已设置：{names}。</translation>
        </message>
        <message>
            <source>Set the {field} of {name} to {value}</source>
            <translation>把{name}的{field}改为{value}</translation>
        </message>
        <message>
            <source>Set up the connection “{subject}”</source>
            <translation>设置了连接“{subject}”</translation>
        </message>
        <message>
            <source>Set usual choices</source>
            <translation>设置默认选项</translation>
        </message>
        <message>
            <source>Settings</source>
            <translation>设置</translation>
        </message>
        <message>
            <source>Several in {field} are called “{value}”.</source>
            <translation>{field}中有多个名为“{value}”。</translation>
        </message>
        <message>
            <source>Several people are called “{name}”.</source>
            <translation>有多个人叫“{name}”。</translation>
        </message>
        <message>
            <source>Several pipelines have the stage “{value}”.</source>
            <translation>多个销售管道都有“{value}”阶段。</translation>
        </message>
        <message>
            <source>Several records have that name</source>
            <translation>有多条同名记录</translation>
        </message>
        <message>
            <source>Several values</source>
            <translation>多个值</translation>
        </message>
        <message>
            <source>Shall I look more widely?</source>
            <translation>要扩大范围再查吗？</translation>
        </message>
        <message>
            <source>Share of the total</source>
            <translation>占总体的比例</translation>
        </message>
        <message>
            <source>Share of {figure}</source>
            <translation>{figure}占比</translation>
        </message>
        <message>
            <source>Share of {whole} ({part})</source>
            <translation>{whole}占比（{part}）</translation>
        </message>
        <message>
            <source>Shared dictionary</source>
            <translation>共享词典</translation>
        </message>
        <message>
            <source>Shared report templates</source>
            <translation>共享报告模板</translation>
        </message>
        <message>
            <source>Shared skills</source>
            <translation>共享技能</translation>
        </message>
        <message>
            <source>Shorten it, or send it by mail.</source>
            <translation>请缩短消息，或改用邮件发送。</translation>
        </message>
        <message>
            <source>Shorten the request or start a new conversation.</source>
            <translation>请缩短请求，或开始新对话。</translation>
        </message>
        <message>
            <source>Show</source>
            <translation>显示</translation>
        </message>
        <message>
            <source>Show all</source>
            <translation>展开全部</translation>
        </message>
        <message>
            <source>Show and change the details</source>
            <translation>查看并修改详情</translation>
        </message>
        <message>
            <source>Show earlier requests</source>
            <translation>显示更早的请求</translation>
        </message>
        <message>
            <source>Show everything</source>
            <translation>显示全部</translation>
        </message>
        <message>
            <source>Show less</source>
            <translation>收起</translation>
        </message>
        <message>
            <source>Show the chart</source>
            <translation>显示图表</translation>
        </message>
        <message>
            <source>Show the review form</source>
            <translation>显示核对表单</translation>
        </message>
        <message>
            <source>Show the table</source>
            <translation>显示表格</translation>
        </message>
        <message>
            <source>Show this message to IT, or choose another model.</source>
            <translation>请将此消息提供给 IT 部门，或选择其他模型。</translation>
        </message>
        <message>
            <source>Show this only when something was assumed</source>
            <translation>仅在有假设时显示此表单</translation>
        </message>
        <message>
            <source>Show what will run</source>
            <translation>查看将要运行的内容</translation>
        </message>
        <message>
            <source>Show who signs</source>
            <translation>查看签字人</translation>
        </message>
        <message>
            <source>Show your models, and those you can download</source>
            <translation>显示您的模型和可下载的模型</translation>
        </message>
        <message>
            <source>Shown</source>
            <translation>当前显示</translation>
        </message>
        <message>
            <source>Shown as</source>
            <translation>显示方式</translation>
        </message>
        <message>
            <source>Shown beside each figure from it.</source>
            <translation>显示在来自它的每个数字旁。</translation>
        </message>
        <message>
            <source>Shown for comparison only: {names}. Totals count only {conditions}.</source>
            <translation>仅供对比：{names}。合计只计入{conditions}。</translation>
        </message>
        <message>
            <source>Sign and apply</source>
            <translation>签署并执行</translation>
        </message>
        <message>
            <source>Sign and ask for approval</source>
            <translation>签署并提交审批</translation>
        </message>
        <message>
            <source>Sign and delete</source>
            <translation>签署并删除</translation>
        </message>
        <message>
            <source>Sign and send</source>
            <translation>签署并发送</translation>
        </message>
        <message>
            <source>Sign in</source>
            <translation>登录</translation>
        </message>
        <message>
            <source>Sign in again</source>
            <translation>重新登录</translation>
        </message>
        <message>
            <source>Sign in again.</source>
            <translation>请重新登录。</translation>
        </message>
        <message>
            <source>Sign in at this address, in a browser on this computer:</source>
            <translation>请在这台电脑的浏览器中打开以下地址登录：</translation>
        </message>
        <message>
            <source>Sign in to “{name}”</source>
            <translation>登录“{name}”</translation>
        </message>
        <message>
            <source>Sign in with browser</source>
            <translation>通过浏览器登录</translation>
        </message>
        <message>
            <source>Sign-in address</source>
            <translation>登录地址</translation>
        </message>
        <message>
            <source>Sign-in needed</source>
            <translation>需要登录</translation>
        </message>
        <message>
            <source>Sign-in resource</source>
            <translation>登录资源</translation>
        </message>
        <message>
            <source>Signatures</source>
            <translation>签署规则</translation>
        </message>
        <message>
            <source>Signed by {name}, {title} · {time}</source>
            <translation>{name}（{title}）已签署 · {time}</translation>
        </message>
        <message>
            <source>Signed by {name}, {title}, in place of {other} · {time}</source>
            <translation>{name}（{title}）已代{other}签署 · {time}</translation>
        </message>
        <message>
            <source>Signed changes ({count:,}) will stay with the version as it is read now, which you can export.</source>
            <translation>已签署的更改（{count:,} 项）将保留在当前读取的版本中，您可以导出该版本。</translation>
        </message>
        <message>
            <source>Signed changes to {count:,} records stay with the earlier version, and are not in this one.</source>
            <translation>对 {count:,} 条记录的已签署变更保留在旧版本中，不在此版本内。</translation>
        </message>
        <message>
            <source>Signed in as {name}.</source>
            <translation>已以 {name} 的身份登录。</translation>
        </message>
        <message>
            <source>Signed in as {name}. What you sign goes to the team.</source>
            <translation>已以{name}的身份登录。您签署的内容会发给团队。</translation>
        </message>
        <message>
            <source>Signed in to the HubSpot account {number}.</source>
            <translation>已登录 HubSpot 账户 {number}。</translation>
        </message>
        <message>
            <source>Signed in to {address} as {name} ({login}).</source>
            <translation>已以{name}（{login}）的身份登录 {address}。</translation>
        </message>
        <message>
            <source>Signed in to {place} as {user}.</source>
            <translation>已以 {user} 的身份登录 {place}。</translation>
        </message>
        <message>
            <source>Signed in to {team} as “{login}”.</source>
            <translation>已以“{login}”的身份登录 {team}。</translation>
        </message>
        <message>
            <source>Signed in.</source>
            <translation>已登录。</translation>
        </message>
        <message>
            <source>Signed {what}</source>
            <translation>签署了{what}</translation>
        </message>
        <message>
            <source>Signed {what}, asked for as “{words}”</source>
            <translation>签署了{what}，原请求为“{words}”</translation>
        </message>
        <message>
            <source>Signing in to {name}…</source>
            <translation>正在登录 {name}…</translation>
        </message>
        <message>
            <source>Signing in…</source>
            <translation>正在登录…</translation>
        </message>
        <message>
            <source>Skills</source>
            <translation>技能</translation>
        </message>
        <message>
            <source>Skipped</source>
            <translation>已跳过</translation>
        </message>
        <message>
            <source>Skips the first {a}.</source>
            <translation>跳过前 {a} 行。</translation>
        </message>
        <message>
            <source>Some of this data is kept from hosted models, so the model was not used.</source>
            <translation>其中部分数据不发给托管模型，因此未使用模型。</translation>
        </message>
        <message>
            <source>Somebody must remain an admin.</source>
            <translation>必须至少保留一位管理员。</translation>
        </message>
        <message>
            <source>Someone else changed the policy meanwhile.</source>
            <translation>其间已有人修改了规定。</translation>
        </message>
        <message>
            <source>Something went wrong inside Countersign. Your work is kept. Try again, or restart Countersign.</source>
            <translation>Countersign 内部出了点问题。您的工作内容都还在。请重试，或重新启动 Countersign。</translation>
        </message>
        <message>
            <source>Sorted by</source>
            <translation>排序依据</translation>
        </message>
        <message>
            <source>Source: {document}, {heading}</source>
            <translation>来源：{document}，{heading}</translation>
        </message>
        <message>
            <source>Source: {facts}; rows: {count:,}</source>
            <translation>来源：{facts}；行数：{count:,}</translation>
        </message>
        <message>
            <source>Source: {names}, read on {day}.</source>
            <translation>来源：{names}，读取于{day}。</translation>
        </message>
        <message>
            <source>Split it into several files.</source>
            <translation>请拆分成多个文件。</translation>
        </message>
        <message>
            <source>Spreadsheets and documents ({patterns});;All files (*)</source>
            <translation>表格和文档 ({patterns});;所有文件 (*)</translation>
        </message>
        <message>
            <source>Start a new conversation, or choose another model.</source>
            <translation>请开始新对话，或选择其他模型。</translation>
        </message>
        <message>
            <source>Start a new conversation.</source>
            <translation>请新建对话。</translation>
        </message>
        <message>
            <source>Start again from the one now in force.</source>
            <translation>请在现行规定的基础上重新修改。</translation>
        </message>
        <message>
            <source>Start it again: it goes on from where it stopped.</source>
            <translation>请重新开始，下载会从中断处继续。</translation>
        </message>
        <message>
            <source>Starting the download…</source>
            <translation>正在开始下载…</translation>
        </message>
        <message>
            <source>State</source>
            <translation>状态</translation>
        </message>
        <message>
            <source>Step {number}: {what}</source>
            <translation>第 {number} 步：{what}</translation>
        </message>
        <message>
            <source>Steps</source>
            <translation>步骤</translation>
        </message>
        <message>
            <source>Stop</source>
            <translation>停止</translation>
        </message>
        <message>
            <source>Stop exporting</source>
            <translation>停止导出</translation>
        </message>
        <message>
            <source>Stop searching this document? Your own file stays as it is.</source>
            <translation>不再搜索此文档？您的原文件不受影响。</translation>
        </message>
        <message>
            <source>Stop the test</source>
            <translation>停止测试</translation>
        </message>
        <message>
            <source>Stopped.</source>
            <translation>已停止。</translation>
        </message>
        <message>
            <source>Stopped. What has arrived is kept.</source>
            <translation>已停止。已下载的部分会保留。</translation>
        </message>
        <message>
            <source>Subject</source>
            <translation>主题</translation>
        </message>
        <message>
            <source>Submitted records are locked, and this change includes {count:,}.</source>
            <translation>已提交的记录已被锁定，此更改包含 {count:,} 条。</translation>
        </message>
        <message>
            <source>Submitting locks a record and books its samples.</source>
            <translation>提交会锁定记录，并将其样品入账。</translation>
        </message>
        <message>
            <source>Sum of {field}</source>
            <translation>{field}合计</translation>
        </message>
        <message>
            <source>Superset's own</source>
            <translation>Superset 自有账户</translation>
        </message>
        <message>
            <source>Switch it on to send messages and reports through this connection.</source>
            <translation>开启后即可通过此连接发送消息和报告。</translation>
        </message>
        <message>
            <source>Switch off</source>
            <translation>关闭</translation>
        </message>
        <message>
            <source>Switch on</source>
            <translation>开启</translation>
        </message>
        <message>
            <source>Switch sending on…</source>
            <translation>开启发送…</translation>
        </message>
        <message>
            <source>Switch writing on…</source>
            <translation>开启写入…</translation>
        </message>
        <message>
            <source>System</source>
            <translation>系统</translation>
        </message>
        <message>
            <source>Systems</source>
            <translation>系统</translation>
        </message>
        <message>
            <source>Tab completes · ↑ ↓ choose · Esc closes</source>
            <translation>Tab 补全 · ↑ ↓ 选择 · Esc 关闭</translation>
        </message>
        <message>
            <source>Targets are not set by {field}.</source>
            <translation>目标不是按{field}设定的。</translation>
        </message>
        <message>
            <source>Targets are set for whole months.</source>
            <translation>目标是按整月设定的。</translation>
        </message>
        <message>
            <source>Team</source>
            <translation>团队</translation>
        </message>
        <message>
            <source>Team store</source>
            <translation>团队服务器</translation>
        </message>
        <message>
            <source>Technical details</source>
            <translation>技术细节</translation>
        </message>
        <message>
            <source>Tell IT, then try again.</source>
            <translation>请告知 IT，然后重试。</translation>
        </message>
        <message>
            <source>Tell IT.</source>
            <translation>请告知 IT。</translation>
        </message>
        <message>
            <source>Tell the signer why (optional)</source>
            <translation>向签署人说明理由（选填）</translation>
        </message>
        <message>
            <source>Tell whoever audits this desk, and keep the workspace as it is.</source>
            <translation>请告知负责审计这台电脑的人，并保持工作区原样。</translation>
        </message>
        <message>
            <source>Telling records apart</source>
            <translation>区分记录</translation>
        </message>
        <message>
            <source>Test</source>
            <translation>测试</translation>
        </message>
        <message>
            <source>Test and save</source>
            <translation>测试并保存</translation>
        </message>
        <message>
            <source>Test the connection, and ask again.</source>
            <translation>请测试该连接，然后再问一次。</translation>
        </message>
        <message>
            <source>Test the connection, and check its address.</source>
            <translation>请测试该连接，并核对其地址。</translation>
        </message>
        <message>
            <source>Test the connection, and its tools are listed here.</source>
            <translation>测试连接后，它的工具会列在这里。</translation>
        </message>
        <message>
            <source>Test the connection, which reads its description again.</source>
            <translation>请测试该连接，以重新读取其说明。</translation>
        </message>
        <message>
            <source>Testing {name}…</source>
            <translation>正在测试 {name}…</translation>
        </message>
        <message>
            <source>Testing…</source>
            <translation>测试中…</translation>
        </message>
        <message>
            <source>Text</source>
            <translation>文本</translation>
        </message>
        <message>
            <source>Text files (*.txt)</source>
            <translation>文本文件 (*.txt)</translation>
        </message>
        <message>
            <source>Text goes in single quotes. The fields are {fields}.</source>
            <translation>文本请用单引号。可用字段有：{fields}。</translation>
        </message>
        <message>
            <source>That answer has no form to change.</source>
            <translation>该回答没有可修改的表单。</translation>
        </message>
        <message>
            <source>That calculation takes exactly two figures.</source>
            <translation>该计算需要恰好两个数值。</translation>
        </message>
        <message>
            <source>That data is kept from hosted models.</source>
            <translation>该数据不发给托管模型。</translation>
        </message>
        <message>
            <source>That is not JSON.</source>
            <translation>这不是 JSON。</translation>
        </message>
        <message>
            <source>That is not a web address.</source>
            <translation>这不是网址。</translation>
        </message>
        <message>
            <source>That is not the address of a PostgreSQL database.</source>
            <translation>这不是 PostgreSQL 数据库的地址。</translation>
        </message>
        <message>
            <source>That is not the address of a model service.</source>
            <translation>这不是模型服务的地址。</translation>
        </message>
        <message>
            <source>That is not the address of a semantic model.</source>
            <translation>这不是语义模型的地址。</translation>
        </message>
        <message>
            <source>That is not the address of a team store.</source>
            <translation>这不是团队服务器的地址。</translation>
        </message>
        <message>
            <source>That is too long to be a list of MCP servers.</source>
            <translation>内容太长，不像是 MCP 服务器列表。</translation>
        </message>
        <message>
            <source>That is your original file, which Countersign never changes.</source>
            <translation>这是您的原文件，Countersign 不会改动它。</translation>
        </message>
        <message>
            <source>That kind of change cannot be made to “{name}”.</source>
            <translation>无法对“{name}”进行此类变更。</translation>
        </message>
        <message>
            <source>That report is not among yours.</source>
            <translation>您没有这份报告。</translation>
        </message>
        <message>
            <source>That request is not in your conversations.</source>
            <translation>您的对话中没有该请求。</translation>
        </message>
        <message>
            <source>That request needs a model. This one runs on this computer, and nothing leaves it.</source>
            <translation>这个请求需要模型。这个模型在本机运行，数据不会离开这台电脑。</translation>
        </message>
        <message>
            <source>That step has already been taken.</source>
            <translation>该步骤已经执行过。</translation>
        </message>
        <message>
            <source>That way of showing the figure cannot be compared with another period.</source>
            <translation>这种显示方式无法与其他期间对比。</translation>
        </message>
        <message>
            <source>That way of showing the figure needs a breakdown.</source>
            <translation>这种显示方式需要先指定分组方式。</translation>
        </message>
        <message>
            <source>That would divide by zero.</source>
            <translation>该计算的除数为零。</translation>
        </message>
        <message>
            <source>The SQL cannot read the clock.</source>
            <translation>SQL 不能读取当前时间。</translation>
        </message>
        <message>
            <source>The SQL cannot use {part}.</source>
            <translation>SQL 不能使用 {part}。</translation>
        </message>
        <message>
            <source>The SQL could not be run: {reason}</source>
            <translation>无法运行 SQL：{reason}</translation>
        </message>
        <message>
            <source>The SQL could not be understood here: {place}</source>
            <translation>无法理解 SQL 的这一处：{place}</translation>
        </message>
        <message>
            <source>The SQL is too long or too deeply nested.</source>
            <translation>SQL 过长或嵌套过深。</translation>
        </message>
        <message>
            <source>The SQL must be exactly one SELECT, because it can only read.</source>
            <translation>SQL 只能读取数据，因此必须是且仅是一条 SELECT 语句。</translation>
        </message>
        <message>
            <source>The SQL needs more than {most} of memory.</source>
            <translation>此 SQL 所需内存超过 {most}。</translation>
        </message>
        <message>
            <source>The SQL reads no data.</source>
            <translation>此 SQL 没有读取任何数据。</translation>
        </message>
        <message>
            <source>The SQL was stopped after {seconds:g} seconds.</source>
            <translation>SQL 运行 {seconds:g} 秒后已被停止。</translation>
        </message>
        <message>
            <source>The account for {name} has used up its credit.</source>
            <translation>{name} 的账户额度已用完。</translation>
        </message>
        <message>
            <source>The address and the subject must each be one line.</source>
            <translation>地址和主题都不能换行。</translation>
        </message>
        <message>
            <source>The address can also name the authority's certificate, with ?sslrootcert=FILE.</source>
            <translation>也可以在地址后加上 ?sslrootcert=FILE，指定证书颁发机构的证书。</translation>
        </message>
        <message>
            <source>The address does not tell, so name the channel as you would in a request.</source>
            <translation>从地址看不出发布位置，请按您在请求中的叫法填写频道名称。</translation>
        </message>
        <message>
            <source>The address holds a name or a password.</source>
            <translation>地址中含有用户名或密码。</translation>
        </message>
        <message>
            <source>The address is missing.</source>
            <translation>缺少地址。</translation>
        </message>
        <message>
            <source>The address is saved. Only a real message can test it, so none was sent.</source>
            <translation>地址已保存。只有真实的消息才能测试它，因此没有发送任何内容。</translation>
        </message>
        <message>
            <source>The address must begin with https://, so that nobody can read it on the way.</source>
            <translation>地址必须以 https:// 开头，以免在传输途中被人读取。</translation>
        </message>
        <message>
            <source>The address of {host} is not encrypted, so nothing was sent.</source>
            <translation>{host} 的地址未加密，因此未发送任何内容。</translation>
        </message>
        <message>
            <source>The address of {name} leads to a web page, not to a model service.</source>
            <translation>{name} 的地址指向的是网页，而不是模型服务。</translation>
        </message>
        <message>
            <source>The amount in</source>
            <translation>金额字段</translation>
        </message>
        <message>
            <source>The amount of change</source>
            <translation>变化量</translation>
        </message>
        <message>
            <source>The answer as a table</source>
            <translation>以表格显示的回答</translation>
        </message>
        <message>
            <source>The arrow keys go from figure to figure, and Enter opens one.</source>
            <translation>用方向键在数字之间移动，按回车键打开。</translation>
        </message>
        <message>
            <source>The arrow keys move, and Space chooses a place or lets it go.</source>
            <translation>用方向键移动，按空格键选择或取消。</translation>
        </message>
        <message>
            <source>The best passage has only some of these words.</source>
            <translation>最相关的段落只包含其中部分词语。</translation>
        </message>
        <message>
            <source>The boss's boss</source>
            <translation>上级的上级</translation>
        </message>
        <message>
            <source>The bosses above “{name}” go round in a circle.</source>
            <translation>“{name}”的上级关系形成了循环。</translation>
        </message>
        <message>
            <source>The budget is set.</source>
            <translation>预算已设置。</translation>
        </message>
        <message>
            <source>The central policy cannot be read ({detail}).</source>
            <translation>无法读取集中策略（{detail}）。</translation>
        </message>
        <message>
            <source>The central policy cannot be trusted, as someone other than root could change it.</source>
            <translation>集中策略不可信，因为 root 以外的人也能修改它。</translation>
        </message>
        <message>
            <source>The central policy has an unknown key, “{key}”, which has no effect.</source>
            <translation>集中策略中有未知的键“{key}”，该键不起作用。</translation>
        </message>
        <message>
            <source>The certificate is trusted, but expires within {count} days.</source>
            <translation>证书受信任，但将在 {count} 天内到期。</translation>
        </message>
        <message>
            <source>The certificate of {host} has expired or is not valid yet, so nothing was sent.</source>
            <translation>{host} 的证书已过期或尚未生效，因此未发送任何内容。</translation>
        </message>
        <message>
            <source>The certificate of {host} was made for another name, so nothing was sent.</source>
            <translation>{host} 的证书是为另一个名称签发的，因此未发送任何内容。</translation>
        </message>
        <message>
            <source>The change has no new values.</source>
            <translation>此变更没有新的值。</translation>
        </message>
        <message>
            <source>The change may have been made, but its receipt could not be stored yet. It will not be sent again.</source>
            <translation>变更可能已生效，但回执暂时无法保存。不会重复发送。</translation>
        </message>
        <message>
            <source>The check met an unexpected error.</source>
            <translation>检查时出现意外错误。</translation>
        </message>
        <message>
            <source>The colours of the window.</source>
            <translation>窗口的颜色。</translation>
        </message>
        <message>
            <source>The columns from {field} on seem to be a second table, yet are read as part of the same rows.</source>
            <translation>从 {field} 起的各列似乎是第二个表格，但被当作同一些行的一部分读取。</translation>
        </message>
        <message>
            <source>The columns from {first} to {last} were turned into one row for each month.</source>
            <translation>从 {first} 到 {last} 的各列已转换为每月一行。</translation>
        </message>
        <message>
            <source>The columns must be among: {names}.</source>
            <translation>列名必须是以下之一：{names}。</translation>
        </message>
        <message>
            <source>The company's directory (LDAP)</source>
            <translation>公司目录（LDAP）</translation>
        </message>
        <message>
            <source>The condition on {field} is missing a value.</source>
            <translation>{field}的条件缺少值。</translation>
        </message>
        <message>
            <source>The connection leads to another account than when this draft was made.</source>
            <translation>该连接现在指向的账号与起草此草稿时不同。</translation>
        </message>
        <message>
            <source>The connector “{name}” could not be loaded.</source>
            <translation>无法加载连接器“{name}”。</translation>
        </message>
        <message>
            <source>The content filter of {name} blocked this request.</source>
            <translation>{name} 的内容过滤器拦截了此请求。</translation>
        </message>
        <message>
            <source>The content of entry {number} was removed, and no erasure is recorded.</source>
            <translation>第 {number} 条的内容已被删除，但没有清除记录。</translation>
        </message>
        <message>
            <source>The count is of rows of “{name}”, joined to their matches.</source>
            <translation>统计的是“{name}”与其匹配项关联后的行数。</translation>
        </message>
        <message>
            <source>The data behind this report has been removed, or is no longer open to you.</source>
            <translation>这份报告所用的数据已被移除，或您已无权查看。</translation>
        </message>
        <message>
            <source>The data covers {period}.</source>
            <translation>数据覆盖的期间为{period}。</translation>
        </message>
        <message>
            <source>The data has changed since, so these rows may not add up to the figure.</source>
            <translation>数据此后有过变动，这些行的合计可能与该数字不符。</translation>
        </message>
        <message>
            <source>The data has more fields than the model can read at once, so it may have missed the one that you mean.</source>
            <translation>数据的字段太多，模型无法一次读完，可能漏掉了你要的字段。</translation>
        </message>
        <message>
            <source>The data that this question was saved for is no longer here.</source>
            <translation>保存此问题时所用的数据已不存在。</translation>
        </message>
        <message>
            <source>The data was replaced by a newer version after this draft was made.</source>
            <translation>起草之后，数据已被新版本替换。</translation>
        </message>
        <message>
            <source>The database's owner can rewrite it, so the admin needs a login of their own.</source>
            <translation>数据库所有者可以改写其内容，因此管理员需要单独的用户名。</translation>
        </message>
        <message>
            <source>The dates in {field}, such as {value}, are not all written in the same order.</source>
            <translation>{field}中的日期（如 {value}）书写顺序不一致。</translation>
        </message>
        <message>
            <source>The dates in {field}, such as {value}, can be read in more than one way.</source>
            <translation>{field}中的日期（如 {value}）有多种读法。</translation>
        </message>
        <message>
            <source>The deal's pipeline has no stage “{value}”.</source>
            <translation>该交易的销售管道没有“{value}”阶段。</translation>
        </message>
        <message>
            <source>The description of its inputs is too long.</source>
            <translation>其输入的描述太长。</translation>
        </message>
        <message>
            <source>The description of its inputs points to another document, which is never fetched.</source>
            <translation>其输入的描述指向另一份文档，而 Countersign 不会去获取。</translation>
        </message>
        <message>
            <source>The details hold a number or a character that cannot be sent.</source>
            <translation>内容中有无法发送的数字或字符。</translation>
        </message>
        <message>
            <source>The disk is full, so this was not kept.</source>
            <translation>磁盘已满，因此未能保存。</translation>
        </message>
        <message>
            <source>The documents say nothing about “{words}”.</source>
            <translation>文档中没有关于“{words}”的内容。</translation>
        </message>
        <message>
            <source>The download arrived damaged, and was discarded.</source>
            <translation>下载的文件已损坏，已被丢弃。</translation>
        </message>
        <message>
            <source>The download was cut off.</source>
            <translation>下载已中断。</translation>
        </message>
        <message>
            <source>The draft will show how it stands once the store answers.</source>
            <translation>服务器响应后，草稿会显示其最新状态。</translation>
        </message>
        <message>
            <source>The environment variable {names} is not set.</source>
            <translation>未设置环境变量 {names}。</translation>
        </message>
        <message>
            <source>The environment variables that its instructions ask for, with spaces between them.</source>
            <translation>其说明中要求的环境变量，用空格分隔。</translation>
        </message>
        <message>
            <source>The file may be damaged, or too large for this computer. Get it again, or choose a smaller model.</source>
            <translation>文件可能已损坏，或对本机来说过大。请重新获取，或选择更小的模型。</translation>
        </message>
        <message>
            <source>The file of {name} could not be deleted.</source>
            <translation>无法删除 {name} 的文件。</translation>
        </message>
        <message>
            <source>The first rows, as read</source>
            <translation>读取到的前几行</translation>
        </message>
        <message>
            <source>The fiscal year begins in</source>
            <translation>财年起始月份</translation>
        </message>
        <message>
            <source>The fiscal year begins in month {month}.</source>
            <translation>财年从{month}月开始。</translation>
        </message>
        <message>
            <source>The folder could not be opened from here. Look for it at {path}.</source>
            <translation>无法从这里打开文件夹。请到{path}查找。</translation>
        </message>
        <message>
            <source>The form has no such field.</source>
            <translation>表单中没有这个字段。</translation>
        </message>
        <message>
            <source>The form that shows what was understood, before anything is read.</source>
            <translation>在读取数据之前，用表单显示对请求的理解。</translation>
        </message>
        <message>
            <source>The header has two rows, which are joined into one name for each column.</source>
            <translation>表头有两行，已合并为每列一个名称。</translation>
        </message>
        <message>
            <source>The header is on row {row}. The lines above it, from “{text}”, are not data.</source>
            <translation>表头在第 {row} 行。其上从“{text}”开始的各行不是数据。</translation>
        </message>
        <message>
            <source>The header's row must be a number up to 199, or 0 if there is no header.</source>
            <translation>表头行号必须是不超过 199 的数字；没有表头时填 0。</translation>
        </message>
        <message>
            <source>The join repeats rows, so {figure} would be wrong: a row with several matches is taken once for each.</source>
            <translation>关联会产生重复行，{figure} 将不准确：有多个匹配项的行会被重复计算。</translation>
        </message>
        <message>
            <source>The key holds characters that no key has.</source>
            <translation>密钥中含有无效字符。</translation>
        </message>
        <message>
            <source>The key was not saved, as this computer has no password store that Countersign can use. Enter it in the window, or set COUNTERSIGN_MODEL_URL, COUNTERSIGN_MODEL and COUNTERSIGN_MODEL_KEY.</source>
            <translation>这台电脑没有 Countersign 可用的密码库，因此密钥未保存。请在窗口中输入，或设置 COUNTERSIGN_MODEL_URL、COUNTERSIGN_MODEL 和 COUNTERSIGN_MODEL_KEY。</translation>
        </message>
        <message>
            <source>The last 12 months</source>
            <translation>最近 12 个月</translation>
        </message>
        <message>
            <source>The last 30 days</source>
            <translation>最近 30 天</translation>
        </message>
        <message>
            <source>The last copy is used.</source>
            <translation>正在使用上一次的副本。</translation>
        </message>
        <message>
            <source>The later period has not ended, and is compared with a whole one.</source>
            <translation>较晚的期间尚未结束，而与之对比的是完整期间。</translation>
        </message>
        <message>
            <source>The latest refresh in Power BI failed.</source>
            <translation>Power BI 最近一次刷新失败。</translation>
        </message>
        <message>
            <source>The letters in “{file}” can be read in more than one way.</source>
            <translation>“{file}”中的文字有多种读法。</translation>
        </message>
        <message>
            <source>The list appears here.</source>
            <translation>列表将显示在这里。</translation>
        </message>
        <message>
            <source>The list of columns and measures is not understood at “{text}”.</source>
            <translation>无法理解列和度量值列表中的“{text}”。</translation>
        </message>
        <message>
            <source>The list of models could not be saved.</source>
            <translation>无法保存模型列表。</translation>
        </message>
        <message>
            <source>The list of models is damaged, or was written by a newer Countersign.</source>
            <translation>模型列表已损坏，或由更新版本的 Countersign 写入。</translation>
        </message>
        <message>
            <source>The list of servers</source>
            <translation>服务器列表</translation>
        </message>
        <message>
            <source>The log is whole: {count:,} entries, ending in {hash}.</source>
            <translation>日志完整：共 {count:,} 条，末尾校验值为 {hash}。</translation>
        </message>
        <message>
            <source>The login “{name}” is taken.</source>
            <translation>用户名“{name}”已被占用。</translation>
        </message>
        <message>
            <source>The logo “{file}” could not be read.</source>
            <translation>无法读取标志“{file}”。</translation>
        </message>
        <message>
            <source>The mail was changed in the mailbox after it was signed.</source>
            <translation>这封邮件签署后在邮箱中被改动过。</translation>
        </message>
        <message>
            <source>The master “{file}” could not be read.</source>
            <translation>无法读取模板“{file}”。</translation>
        </message>
        <message>
            <source>The master “{file}” has no layout with a title and two content placeholders.</source>
            <translation>模板“{file}”中没有包含标题和两个内容占位符的版式。</translation>
        </message>
        <message>
            <source>The metric “{name}” is not a number.</source>
            <translation>指标“{name}”不是数字。</translation>
        </message>
        <message>
            <source>The model chose this.</source>
            <translation>这是模型选择的。</translation>
        </message>
        <message>
            <source>The model could not be saved in {folder}.</source>
            <translation>无法将模型保存到 {folder}。</translation>
        </message>
        <message>
            <source>The model file {path} could not be opened.</source>
            <translation>无法打开模型文件 {path}。</translation>
        </message>
        <message>
            <source>The model in {file} could not be started.</source>
            <translation>无法启动 {file} 中的模型。</translation>
        </message>
        <message>
            <source>The model is not available</source>
            <translation>模型不可用</translation>
        </message>
        <message>
            <source>The model is set by your organisation.</source>
            <translation>模型由您的组织设置。</translation>
        </message>
        <message>
            <source>The model on this computer stopped unexpectedly.</source>
            <translation>本机上的模型意外停止了。</translation>
        </message>
        <message>
            <source>The model read {read:,} tokens ({cached:,} cached) and wrote {written:,}</source>
            <translation>模型读取了 {read:,} 个词元（其中缓存 {cached:,} 个），输出了 {written:,} 个</translation>
        </message>
        <message>
            <source>The model referred to a figure that does not exist.</source>
            <translation>模型引用了不存在的数值。</translation>
        </message>
        <message>
            <source>The model was disconnected while this request was waiting.</source>
            <translation>此请求等待期间，模型已断开连接。</translation>
        </message>
        <message>
            <source>The model was unsure of this reading. Check that it is what you meant.</source>
            <translation>模型对这个理解没有把握。请核对是不是你的意思。</translation>
        </message>
        <message>
            <source>The model wrote a step that could not be read, so it did not run.</source>
            <translation>模型给出的步骤无法解析，因此未执行。</translation>
        </message>
        <message>
            <source>The model's name is missing.</source>
            <translation>缺少模型名称。</translation>
        </message>
        <message>
            <source>The model's reply was cut short.</source>
            <translation>模型的回复被截断了。</translation>
        </message>
        <message>
            <source>The model's reply was empty.</source>
            <translation>模型的回复为空。</translation>
        </message>
        <message>
            <source>The months are taken to start in {year}, from “{text}”.</source>
            <translation>根据“{text}”，这些月份按从 {year} 年开始处理。</translation>
        </message>
        <message>
            <source>The months have no year. Put it in the file's name to ask about them by period.</source>
            <translation>这些月份没有年份。如需按期间提问，请在文件名中写上年份。</translation>
        </message>
        <message>
            <source>The most capable choice. Your requests, the names in your data and the results that the model needs are sent to this address. The key is kept in this computer's password store.</source>
            <translation>能力最强的选择。您的请求、数据中的名称以及模型所需的结果会发送到此地址。密钥保存在这台电脑的密码库中。</translation>
        </message>
        <message>
            <source>The name “{name}” is taken.</source>
            <translation>名称“{name}”已被使用。</translation>
        </message>
        <message>
            <source>The nearest are: {names}.</source>
            <translation>最接近的有：{names}。</translation>
        </message>
        <message>
            <source>The newest entries have been removed or replaced.</source>
            <translation>最新的条目已被删除或替换。</translation>
        </message>
        <message>
            <source>The newest {count:,} entries.</source>
            <translation>最新的 {count:,} 条。</translation>
        </message>
        <message>
            <source>The notes under the table, from “{text}”, were left out.</source>
            <translation>已排除表格下方从“{text}”开始的备注。</translation>
        </message>
        <message>
            <source>The number may be about another field.</source>
            <translation>这个数可能是指另一个字段。</translation>
        </message>
        <message>
            <source>The number of rows to show or skip cannot be negative.</source>
            <translation>显示或跳过的行数不能为负数。</translation>
        </message>
        <message>
            <source>The numbers in {field}, such as {value}, can be read in two ways.</source>
            <translation>{field}中的数字（如 {value}）有两种读法。</translation>
        </message>
        <message>
            <source>The one that you sign in to Superset with.</source>
            <translation>即您登录 Superset 时使用的用户名。</translation>
        </message>
        <message>
            <source>The only MCP servers that people may add, each by its exact address or whole command.</source>
            <translation>用户只能添加这些 MCP 服务器。请填写各自的准确地址或完整命令。</translation>
        </message>
        <message>
            <source>The only models that may be used, by the service's name for each, or the file's name without .gguf. * stands for anything. An empty list allows none.</source>
            <translation>只能使用这些模型。请填写服务对模型的称呼，或不含 .gguf 的文件名。* 代表任意内容。列表为空时，不允许任何模型。</translation>
        </message>
        <message>
            <source>The only other computers that Countersign contacts, for any purpose. Include the sign-in hosts.</source>
            <translation>无论何种用途，Countersign 只访问这些主机。请把登录所用的主机也列入。</translation>
        </message>
        <message>
            <source>The only other computers that a model may run on. An empty list keeps models on this computer.</source>
            <translation>除这台电脑外，模型只能在这些主机上运行。列表为空时，只能使用这台电脑上的模型。</translation>
        </message>
        <message>
            <source>The outcome is unknown. {reasons}</source>
            <translation>结果未知。{reasons}</translation>
        </message>
        <message>
            <source>The outcome of this draft is not in doubt.</source>
            <translation>此草稿的结果没有疑问。</translation>
        </message>
        <message>
            <source>The part of Countersign that runs a model on this computer is not installed.</source>
            <translation>尚未安装 Countersign 用于在本机运行模型的组件。</translation>
        </message>
        <message>
            <source>The passage</source>
            <translation>原文段落</translation>
        </message>
        <message>
            <source>The period could also be about {field}.</source>
            <translation>期间也可能是指{field}。</translation>
        </message>
        <message>
            <source>The period ends before it starts.</source>
            <translation>期间的结束日期早于开始日期。</translation>
        </message>
        <message>
            <source>The period has not ended, so it is compared up to today with the same days a year before.</source>
            <translation>该期间尚未结束，因此以截至今天的数据与上年相同日期对比。</translation>
        </message>
        <message>
            <source>The period has not ended: figures so far are set against the target up to {day}.</source>
            <translation>该期间尚未结束：以目前的实际值对比截至{day}的目标。</translation>
        </message>
        <message>
            <source>The period just before</source>
            <translation>上一期</translation>
        </message>
        <message>
            <source>The person did not ask for a change, so none may be drafted.</source>
            <translation>用户没有要求变更，因此不能起草变更。</translation>
        </message>
        <message>
            <source>The person has declined this very draft.</source>
            <translation>对方已经拒绝过这份草稿。</translation>
        </message>
        <message>
            <source>The policy does not let you draft this change to “{name}”.</source>
            <translation>按照规定，您不能对“{name}”起草这项变更。</translation>
        </message>
        <message>
            <source>The policy has just changed. Read the draft again before you sign.</source>
            <translation>规定刚刚有变动。签署前请重新阅读草稿。</translation>
        </message>
        <message>
            <source>The policy in force has not changed.</source>
            <translation>现行规定没有改变。</translation>
        </message>
        <message>
            <source>The port must be a number from 1 to 65535.</source>
            <translation>端口必须是 1 到 65535 之间的数字。</translation>
        </message>
        <message>
            <source>The price is set. It applies from the next request.</source>
            <translation>价格已设置，从下一个请求起生效。</translation>
        </message>
        <message>
            <source>The proxy answers.</source>
            <translation>代理有响应。</translation>
        </message>
        <message>
            <source>The proxy asks for a sign-in.</source>
            <translation>代理要求登录。</translation>
        </message>
        <message>
            <source>The proxy does not answer.</source>
            <translation>代理没有响应。</translation>
        </message>
        <message>
            <source>The proxy for web requests, in place of the system's and the environment's. With none, they go direct.</source>
            <translation>网络请求所用的代理，取代系统和环境变量中的设置。填 none 表示直接连接。</translation>
        </message>
        <message>
            <source>The range of {field} ends before it starts.</source>
            <translation>{field}的上限小于下限。</translation>
        </message>
        <message>
            <source>The reason</source>
            <translation>理由</translation>
        </message>
        <message>
            <source>The record changed after the draft was made.</source>
            <translation>起草之后，该记录已发生变化。</translation>
        </message>
        <message>
            <source>The record is unchanged since the draft was made</source>
            <translation>该记录自起草以来没有变动</translation>
        </message>
        <message>
            <source>The record no longer exists.</source>
            <translation>该记录已不存在。</translation>
        </message>
        <message>
            <source>The records changed after this draft was made, so it no longer applies.</source>
            <translation>起草之后记录已发生变化，此草稿不再适用。</translation>
        </message>
        <message>
            <source>The records changed meanwhile, so nothing was exported.</source>
            <translation>记录在导出过程中发生了变化，因此没有导出。</translation>
        </message>
        <message>
            <source>The records that change</source>
            <translation>将要变更的记录</translation>
        </message>
        <message>
            <source>The records that it also rests on</source>
            <translation>同时依据的记录</translation>
        </message>
        <message>
            <source>The records to change cannot be picked in that way.</source>
            <translation>无法用这种方式选出要更改的记录。</translation>
        </message>
        <message>
            <source>The records{scope} are already like that, so there is nothing to change.</source>
            <translation>{scope}记录已经是这样，无需更改。</translation>
        </message>
        <message>
            <source>The refund is more than what is left to refund on order {order}.</source>
            <translation>退款金额超过了订单 {order} 的剩余可退金额。</translation>
        </message>
        <message>
            <source>The reply from {name} could not be read.</source>
            <translation>无法解析 {name} 的回复。</translation>
        </message>
        <message>
            <source>The report has not been saved or sent. Open it to preview it and to save it.</source>
            <translation>报告尚未保存或发送。打开后即可预览和保存。</translation>
        </message>
        <message>
            <source>The request</source>
            <translation>请求</translation>
        </message>
        <message>
            <source>The request both includes this and leaves it out.</source>
            <translation>请求中既包含了它，又排除了它。</translation>
        </message>
        <message>
            <source>The request compares with this number in another way.</source>
            <translation>请求中与这个数的比较方式不同。</translation>
        </message>
        <message>
            <source>The request does not ask to leave this out.</source>
            <translation>请求并没有要求排除这一项。</translation>
        </message>
        <message>
            <source>The request does not name exactly one.</source>
            <translation>请求没有明确指定唯一的一项。</translation>
        </message>
        <message>
            <source>The request does not say this in so many words.</source>
            <translation>请求中没有明确这样说。</translation>
        </message>
        <message>
            <source>The request does not say what should be compared with this number.</source>
            <translation>请求没有说明用什么与这个数字比较。</translation>
        </message>
        <message>
            <source>The request does not say what to compare with.</source>
            <translation>请求没有说明与什么对比。</translation>
        </message>
        <message>
            <source>The request does not say what to count, so I counted rows.</source>
            <translation>请求没有说明统计什么，因此我统计了行数。</translation>
        </message>
        <message>
            <source>The request does not say which date it means.</source>
            <translation>请求没有说明指的是哪个日期。</translation>
        </message>
        <message>
            <source>The request does not say which figure it means.</source>
            <translation>请求没有说明指的是哪个指标。</translation>
        </message>
        <message>
            <source>The request does not say which value goes where.</source>
            <translation>请求没有说明哪个值填在哪里。</translation>
        </message>
        <message>
            <source>The request does not say whom it is about.</source>
            <translation>请求没有说明涉及的是谁。</translation>
        </message>
        <message>
            <source>The request is too long to be read surely without a model.</source>
            <translation>请求太长，没有模型时无法确切理解。</translation>
        </message>
        <message>
            <source>The request may not ask for a breakdown by {field}.</source>
            <translation>这个请求可能并未要求按{field}细分。</translation>
        </message>
        <message>
            <source>The request may not ask for a change.</source>
            <translation>这个请求可能并没有要求更改。</translation>
        </message>
        <message>
            <source>The request names more than one period.</source>
            <translation>请求提到了不止一个期间。</translation>
        </message>
        <message>
            <source>The request of {name}, {title}</source>
            <translation>{name}（{title}）的请求</translation>
        </message>
        <message>
            <source>The request passed the checks</source>
            <translation>请求通过了检查</translation>
        </message>
        <message>
            <source>The request speaks of a new owner, and this is not one.</source>
            <translation>请求提到的是新的负责人，而这一项不是负责人。</translation>
        </message>
        <message>
            <source>The request speaks of more than one person.</source>
            <translation>请求提到了不止一个人。</translation>
        </message>
        <message>
            <source>The request to {name} holds characters that cannot be sent.</source>
            <translation>发给 {name} 的请求中含有无法发送的字符。</translation>
        </message>
        <message>
            <source>The requester always signs. Each rule that a change meets adds its signers.</source>
            <translation>申请人始终需要签署。变更每符合一条规则，就增加该规则的签署人。</translation>
        </message>
        <message>
            <source>The requester's boss</source>
            <translation>申请人的上级</translation>
        </message>
        <message>
            <source>The rest of the request is unfinished.</source>
            <translation>请求的其余部分尚未完成。</translation>
        </message>
        <message>
            <source>The result is incomplete: only its first {count:,} characters were kept.</source>
            <translation>结果不完整：只保留了前 {count:,} 个字符。</translation>
        </message>
        <message>
            <source>The result is too long, and only its first {count:,} lines are here.</source>
            <translation>结果过长，这里只有前 {count:,} 行。</translation>
        </message>
        <message>
            <source>The row of units under the header, “{text}”, is not data.</source>
            <translation>表头下方的单位行“{text}”不是数据。</translation>
        </message>
        <message>
            <source>The rows behind it</source>
            <translation>明细行</translation>
        </message>
        <message>
            <source>The rows of {count} of your files are missing from the workspace.</source>
            <translation>工作区中缺少您的 {count} 个文件的数据行。</translation>
        </message>
        <message>
            <source>The rows of “{name}” have no key, so one cannot be picked out.</source>
            <translation>“{name}”的各行没有编号，因此无法单独选出某一行。</translation>
        </message>
        <message>
            <source>The same as when you sign in to Tryton.</source>
            <translation>与您登录 Tryton 时填写的相同。</translation>
        </message>
        <message>
            <source>The same period a year before</source>
            <translation>上年同期</translation>
        </message>
        <message>
            <source>The sample is hidden.</source>
            <translation>示例已隐藏。</translation>
        </message>
        <message>
            <source>The sample's people no longer sign for your own data. Sign it as yourself.</source>
            <translation>示例中的人物不再为您自己的数据签字。请以您本人的身份签字。</translation>
        </message>
        <message>
            <source>The sample's policies</source>
            <translation>示例公司的制度</translation>
        </message>
        <message>
            <source>The server describes its inputs in a way that is not valid.</source>
            <translation>服务器对其输入的描述无效。</translation>
        </message>
        <message>
            <source>The server has added this tool. It is off until an admin approves it.</source>
            <translation>这是服务器新增的工具。管理员批准之前保持停用。</translation>
        </message>
        <message>
            <source>The server's address. Its key is asked for, or read from standard input</source>
            <translation>服务器地址。密钥会提示输入，或从标准输入读取</translation>
        </message>
        <message>
            <source>The server's format (default: openai)</source>
            <translation>服务器的接口格式（默认：openai）</translation>
        </message>
        <message>
            <source>The service for {name} did not accept the key.</source>
            <translation>{name} 的服务不接受此密钥。</translation>
        </message>
        <message>
            <source>The service for {name} is getting too many requests.</source>
            <translation>{name} 的服务收到的请求过多。</translation>
        </message>
        <message>
            <source>The service for {name} needs a key, and none is saved.</source>
            <translation>{name} 的服务需要密钥，但尚未保存密钥。</translation>
        </message>
        <message>
            <source>The service for {name} refused the request: {reason}</source>
            <translation>{name} 的服务拒绝了请求：{reason}</translation>
        </message>
        <message>
            <source>The service has no model called “{model}”.</source>
            <translation>该服务没有名为“{model}”的模型。</translation>
        </message>
        <message>
            <source>The service that receives the messages gives it to you.</source>
            <translation>由接收消息的服务提供。</translation>
        </message>
        <message>
            <source>The shared dictionary has a fault, and is not used: {fault}.</source>
            <translation>共享词典有误，未被使用：{fault}。</translation>
        </message>
        <message>
            <source>The shares are of these groups' own total.</source>
            <translation>占比以这些分组自身的合计为基数。</translation>
        </message>
        <message>
            <source>The sign-in service of {name} did not accept Countersign.</source>
            <translation>{name} 的登录服务未接受 Countersign。</translation>
        </message>
        <message>
            <source>The sign-in service of {name} did not answer.</source>
            <translation>{name} 的登录服务没有响应。</translation>
        </message>
        <message>
            <source>The sign-in to “{name}” was cancelled or refused.</source>
            <translation>“{name}”的登录已取消或被拒绝。</translation>
        </message>
        <message>
            <source>The sign-in to “{name}” was not finished in time.</source>
            <translation>“{name}”的登录未能及时完成。</translation>
        </message>
        <message>
            <source>The signature of {name}, {title}</source>
            <translation>待{name}（{title}）签署</translation>
        </message>
        <message>
            <source>The signatures do not cover this change as it stands.</source>
            <translation>现有签署与此变更的当前内容不符。</translation>
        </message>
        <message>
            <source>The signed change to 1 record stays with the earlier version, and is not in this one.</source>
            <translation>对 1 条记录的已签署更改保留在旧版本中，不在此版本中。</translation>
        </message>
        <message>
            <source>The signer's note</source>
            <translation>签署人的备注</translation>
        </message>
        <message>
            <source>The skill in {file} cannot be used: {fault}.</source>
            <translation>{file} 中的技能无法使用：{fault}。</translation>
        </message>
        <message>
            <source>The step “{step}” of this skill does not fit its tool.</source>
            <translation>此技能的步骤“{step}”与其工具不符。</translation>
        </message>
        <message>
            <source>The step's details could not be read as JSON.</source>
            <translation>该步骤的参数无法按 JSON 解析。</translation>
        </message>
        <message>
            <source>The step's details do not fit the tool: {faults}</source>
            <translation>该步骤的参数与工具不符：{faults}</translation>
        </message>
        <message>
            <source>The tables of {name} have changed since they were last looked at.</source>
            <translation>{name} 的表在上次查看之后已有变动。</translation>
        </message>
        <message>
            <source>The team store at {name} cannot be reached, so nothing can be signed now.</source>
            <translation>无法连接团队服务器 {name}，因此暂时不能签署。</translation>
        </message>
        <message>
            <source>The team store did not accept the sign-in of “{login}”.</source>
            <translation>团队服务器未接受“{login}”的登录。</translation>
        </message>
        <message>
            <source>The team store did not confirm this.</source>
            <translation>团队服务器未确认此操作。</translation>
        </message>
        <message>
            <source>The team store does not allow this login to do that.</source>
            <translation>团队服务器不允许此用户这样做。</translation>
        </message>
        <message>
            <source>The team store is ready. Next: countersign team join {address} --login {admin}</source>
            <translation>团队服务器已就绪。下一步：countersign team join {address} --login {admin}</translation>
        </message>
        <message>
            <source>The team store is set by your organisation.</source>
            <translation>团队服务器由您的组织设置。</translation>
        </message>
        <message>
            <source>The team store is upgraded.</source>
            <translation>团队库已升级。</translation>
        </message>
        <message>
            <source>The team store must be upgraded before it can take this.</source>
            <translation>团队库需要先升级，才能接受此操作。</translation>
        </message>
        <message>
            <source>The team store needs no upgrade.</source>
            <translation>团队库无需升级。</translation>
        </message>
        <message>
            <source>The team store refused this: it is not yours to sign or decide.</source>
            <translation>团队服务器已拒绝：这不由您签署或决定。</translation>
        </message>
        <message>
            <source>The team store refused this: it would alter a signed draft.</source>
            <translation>团队服务器已拒绝：这会改动已签署的草稿。</translation>
        </message>
        <message>
            <source>The team store was set up by another version of Countersign.</source>
            <translation>团队服务器由另一个版本的 Countersign 创建。</translation>
        </message>
        <message>
            <source>The team store's disk is full, so this was not kept.</source>
            <translation>团队服务器的磁盘已满，因此未能保存。</translation>
        </message>
        <message>
            <source>The team's</source>
            <translation>团队的</translation>
        </message>
        <message>
            <source>The team's log will show that you left, and writing is switched off for your connections. Drafts that you have sent stay with the team, and run only once you have joined again.</source>
            <translation>团队日志会记录您已退出，您各连接的写入也将关闭。已发出的草稿留在团队中，重新加入后才会执行。</translation>
        </message>
        <message>
            <source>The token or a header holds a character that cannot be sent.</source>
            <translation>令牌或请求头中有无法发送的字符。</translation>
        </message>
        <message>
            <source>The tool has changed since this draft was made.</source>
            <translation>草稿生成后，该工具已有变动。</translation>
        </message>
        <message>
            <source>The tool has changed since this was asked.</source>
            <translation>提出请求后，该工具已有变动。</translation>
        </message>
        <message>
            <source>The tool's result is not as its server describes it, so it was not used.</source>
            <translation>该工具的结果与其服务器的描述不符，因此未被采用。</translation>
        </message>
        <message>
            <source>The total and its parts</source>
            <translation>合计及各部分</translation>
        </message>
        <message>
            <source>The usual choice for this system.</source>
            <translation>该系统通常选用的数据。</translation>
        </message>
        <message>
            <source>The usual choice for this system. You can add to it, or leave some out.</source>
            <translation>此系统的常用选择。您可以增加或去掉一些。</translation>
        </message>
        <message>
            <source>The usual steps for a kind of request, and when each is used. Add one by putting its file in the folder.</source>
            <translation>某类请求的常规步骤及其适用场合。把技能文件放入文件夹即可添加。</translation>
        </message>
        <message>
            <source>The window needs system libraries that are missing. Install them with:</source>
            <translation>窗口所需的系统库缺失。请用以下命令安装：</translation>
        </message>
        <message>
            <source>The workspace is too busy to be backed up.</source>
            <translation>工作区正忙，暂时无法备份。</translation>
        </message>
        <message>
            <source>The workspace's copy of this data is missing or damaged.</source>
            <translation>工作区中此数据的副本已丢失或损坏。</translation>
        </message>
        <message>
            <source>The {count:,} records are unchanged since the draft was made</source>
            <translation>这 {count:,} 条记录自起草以来没有变动</translation>
        </message>
        <message>
            <source>Theme</source>
            <translation>配色</translation>
        </message>
        <message>
            <source>There are more rows, or longer texts, than a workbook can hold.</source>
            <translation>行数或文本长度超出了工作簿的容量。</translation>
        </message>
        <message>
            <source>There are no drafts.</source>
            <translation>没有草稿。</translation>
        </message>
        <message>
            <source>There are no rows in the earlier period, so there is nothing to compare with.</source>
            <translation>对比期间没有记录，因此无法对比。</translation>
        </message>
        <message>
            <source>There are none.</source>
            <translation>一个也没有。</translation>
        </message>
        <message>
            <source>There are too many groups to work out {field} for each.</source>
            <translation>分组太多，无法逐组计算{field}。</translation>
        </message>
        <message>
            <source>There is no Tryton database called “{name}” at this address.</source>
            <translation>此地址下没有名为“{name}”的 Tryton 数据库。</translation>
        </message>
        <message>
            <source>There is no answer to make a report of.</source>
            <translation>还没有可用于生成报告的回答。</translation>
        </message>
        <message>
            <source>There is no column called “{name}”.</source>
            <translation>没有名为“{name}”的列。</translation>
        </message>
        <message>
            <source>There is no connection called “{name}”.</source>
            <translation>没有名为“{name}”的连接。</translation>
        </message>
        <message>
            <source>There is no data called “{name}”.</source>
            <translation>没有名为“{name}”的数据。</translation>
        </message>
        <message>
            <source>There is no data in this conversation yet. Add a file, or choose a connected system.</source>
            <translation>这个对话还没有数据。请添加文件，或选择已连接的系统。</translation>
        </message>
        <message>
            <source>There is no data to connect</source>
            <translation>没有可连接的数据</translation>
        </message>
        <message>
            <source>There is no document called “{name}”.</source>
            <translation>没有名为“{name}”的文档。</translation>
        </message>
        <message>
            <source>There is no draft “{id}”.</source>
            <translation>没有编号为“{id}”的草稿。</translation>
        </message>
        <message>
            <source>There is no field called “{field}” there.</source>
            <translation>其中没有名为“{field}”的字段。</translation>
        </message>
        <message>
            <source>There is no field called “{name}”.</source>
            <translation>没有名为“{name}”的字段。</translation>
        </message>
        <message>
            <source>There is no file at “{path}”.</source>
            <translation>找不到文件“{path}”。</translation>
        </message>
        <message>
            <source>There is no header</source>
            <translation>没有表头</translation>
        </message>
        <message>
            <source>There is no header row, so the columns are numbered.</source>
            <translation>没有表头，因此各列按序号命名。</translation>
        </message>
        <message>
            <source>There is no report template called “{name}”.</source>
            <translation>没有名为“{name}”的报告模板。</translation>
        </message>
        <message>
            <source>There is no role or person called “{name}”.</source>
            <translation>没有名为“{name}”的角色或成员。</translation>
        </message>
        <message>
            <source>There is no screen to open the window on. Use the command line (countersign --help), or xvfb-run.</source>
            <translation>没有可用于打开窗口的屏幕。请使用命令行（countersign --help）或 xvfb-run。</translation>
        </message>
        <message>
            <source>There is no skill called “{name}”.</source>
            <translation>没有名为“{name}”的技能。</translation>
        </message>
        <message>
            <source>There is no time zone called “{name}”.</source>
            <translation>没有名为“{name}”的时区。</translation>
        </message>
        <message>
            <source>There is no tool called “{name}”.</source>
            <translation>没有名为“{name}”的工具。</translation>
        </message>
        <message>
            <source>There is no workspace in {folder}.</source>
            <translation>{folder} 中没有工作区。</translation>
        </message>
        <message>
            <source>There is no “{value}” in {field}.</source>
            <translation>{field}中没有“{value}”。</translation>
        </message>
        <message>
            <source>There is no “{value}” in “{name}”.</source>
            <translation>“{name}”中没有“{value}”。</translation>
        </message>
        <message>
            <source>There is nobody called “{name}”.</source>
            <translation>没有名为“{name}”的人。</translation>
        </message>
        <message>
            <source>There is not enough memory or disk space to read “{file}”.</source>
            <translation>内存或磁盘空间不足，无法读取“{file}”。</translation>
        </message>
        <message>
            <source>These are the model's own words. Nothing was read, and nothing was changed.</source>
            <translation>以上是模型自己的说法，未读取任何数据，也未作任何更改。</translation>
        </message>
        <message>
            <source>These are the rows that it chose from: their system cannot pick them out one by one.</source>
            <translation>这些是计算时可供选取的行：所在系统无法把用到的行逐一挑出。</translation>
        </message>
        <message>
            <source>These are this computer's. An admin can check the team's.</source>
            <translation>以上是这台电脑的记录。管理员可以检查团队的记录。</translation>
        </message>
        <message>
            <source>These figures are in different units.</source>
            <translation>这些数值的单位不同。</translation>
        </message>
        <message>
            <source>These files have the same columns, and `files combine` makes one dataset of them: {names}.</source>
            <translation>这些文件的列相同，可用 `files combine` 合并为一个数据集：{names}。</translation>
        </message>
        <message>
            <source>These files have the same columns, and can be asked about as one: {names}.</source>
            <translation>这些文件的列相同，可以合并后一起提问：{names}。</translation>
        </message>
        <message>
            <source>These rows are in several currencies ({names}). Check that {field} converts them.</source>
            <translation>这些行涉及多种货币（{names}）。请确认{field}已做换算。</translation>
        </message>
        <message>
            <source>These rows were read later ({time}), so they may not add up to the figure.</source>
            <translation>这些行是之后（{time}）读取的，合计可能与该数字不符。</translation>
        </message>
        <message>
            <source>They are contacted directly.</source>
            <translation>直接访问这些主机。</translation>
        </message>
        <message>
            <source>They are kept in the password store.</source>
            <translation>保存在密码库中。</translation>
        </message>
        <message>
            <source>They are listed under “mcpServers”.</source>
            <translation>服务器应列在“mcpServers”之下。</translation>
        </message>
        <message>
            <source>Thinking about the next step…</source>
            <translation>正在考虑下一步…</translation>
        </message>
        <message>
            <source>This account may not use {name}.</source>
            <translation>此账户无权使用 {name}。</translation>
        </message>
        <message>
            <source>This address is not encrypted, so others on the network could read your sign-in and your data. Ask IT for an encrypted one.</source>
            <translation>此地址未加密，网络上的其他人可能读到您的登录信息和数据。请向 IT 索取加密地址。</translation>
        </message>
        <message>
            <source>This breakdown takes in every row. Totals count only {conditions}.</source>
            <translation>此分组包含所有行。合计只计入{conditions}。</translation>
        </message>
        <message>
            <source>This came from a backup, and may have been sent since. Check the system before you ask again.</source>
            <translation>此草稿来自备份，可能在备份之后已经发出。请先到相应系统核实，再重新提出。</translation>
        </message>
        <message>
            <source>This can be checked once the workspace opens.</source>
            <translation>工作区能打开之后才能检查此项。</translation>
        </message>
        <message>
            <source>This can be undone at the desk where it was made.</source>
            <translation>可以在起草它的电脑上撤销。</translation>
        </message>
        <message>
            <source>This computer does not trust the certificate of {host}, so nothing was sent.</source>
            <translation>本机不信任 {host} 的证书，因此未发送任何内容。</translation>
        </message>
        <message>
            <source>This computer has no password store that Countersign can use, so the key is kept only until Countersign closes. You will need to enter it again.</source>
            <translation>本机没有 Countersign 可用的密码库，因此密钥只保留到 Countersign 关闭为止，之后需要重新输入。</translation>
        </message>
        <message>
            <source>This computer has no password store that Countersign can use, so the secret was not kept.</source>
            <translation>这台电脑没有 Countersign 可用的密码库，因此机密未保存。</translation>
        </message>
        <message>
            <source>This computer has no password store, so passwords and keys last only until Countersign closes.</source>
            <translation>这台电脑没有密码库，因此密码和密钥只保留到 Countersign 关闭为止。</translation>
        </message>
        <message>
            <source>This computer has no password store, so the password was not kept. Give it in PGPASSWORD or .pgpass.</source>
            <translation>这台电脑没有密码库，因此密码未保存。请通过 PGPASSWORD 或 .pgpass 提供。</translation>
        </message>
        <message>
            <source>This computer has not joined a team.</source>
            <translation>这台电脑尚未加入团队。</translation>
        </message>
        <message>
            <source>This computer trusts the certificate.</source>
            <translation>这台电脑信任该证书。</translation>
        </message>
        <message>
            <source>This computer's</source>
            <translation>这台电脑的</translation>
        </message>
        <message>
            <source>This computer's clock is wrong. Set it, and sign again.</source>
            <translation>这台电脑的时间不准。请校准后重新签署。</translation>
        </message>
        <message>
            <source>This computer's password store could not be opened.</source>
            <translation>无法打开本机的密码库。</translation>
        </message>
        <message>
            <source>This computer's proxy setting is of a kind that Countersign cannot use.</source>
            <translation>Countersign 不支持本机设置的代理类型。</translation>
        </message>
        <message>
            <source>This conversation is too long for {name}.</source>
            <translation>此对话对 {name} 来说太长了。</translation>
        </message>
        <message>
            <source>This could not be shown</source>
            <translation>无法显示</translation>
        </message>
        <message>
            <source>This database already holds a team store, which has not been touched.</source>
            <translation>此数据库中已有团队数据，未对其作任何改动。</translation>
        </message>
        <message>
            <source>This database holds no team store.</source>
            <translation>此数据库中没有团队数据。</translation>
        </message>
        <message>
            <source>This desk has not joined a team.</source>
            <translation>这台电脑尚未加入团队。</translation>
        </message>
        <message>
            <source>This desk is signed in to a team as “{login}”, and cannot act as anyone else.</source>
            <translation>这台电脑已以“{login}”的身份登录团队，不能切换为其他人。</translation>
        </message>
        <message>
            <source>This desk stays in the team until the team store can put its leaving on the record.</source>
            <translation>在团队库记录此次退出之前，这台电脑仍留在团队中。</translation>
        </message>
        <message>
            <source>This desk's log is whole: {count:,} entries, ending in {hash}. An admin can verify the team's.</source>
            <translation>这台电脑的日志完整：共 {count:,} 条，末尾校验值为 {hash}。管理员可以校验团队的日志。</translation>
        </message>
        <message>
            <source>This does not build on the calculation before it.</source>
            <translation>这不是在上一个计算的基础上得出的。</translation>
        </message>
        <message>
            <source>This draft changed nothing, so there is nothing to undo.</source>
            <translation>此草稿没有造成任何变更，无需撤销。</translation>
        </message>
        <message>
            <source>This draft changed while you were looking at it.</source>
            <translation>在您查看期间，此草稿发生了变化。</translation>
        </message>
        <message>
            <source>This draft does not change a record “{key}”.</source>
            <translation>此草稿不涉及记录“{key}”。</translation>
        </message>
        <message>
            <source>This draft has already been approved.</source>
            <translation>此草稿已获批准。</translation>
        </message>
        <message>
            <source>This draft has already been run.</source>
            <translation>此草稿已经执行过。</translation>
        </message>
        <message>
            <source>This draft has expired.</source>
            <translation>此草稿已过期。</translation>
        </message>
        <message>
            <source>This draft has just changed. This is how it stands now.</source>
            <translation>此草稿刚刚有变动，以下是最新内容。</translation>
        </message>
        <message>
            <source>This draft has not been signed by the person who asked for it.</source>
            <translation>申请人尚未签署此草稿。</translation>
        </message>
        <message>
            <source>This draft is being carried out now.</source>
            <translation>此草稿正在执行。</translation>
        </message>
        <message>
            <source>This draft is signed at the desk where it was made.</source>
            <translation>此草稿须在起草它的电脑上签署。</translation>
        </message>
        <message>
            <source>This draft is someone else's, and you are not one of its signers.</source>
            <translation>这是他人的草稿，您不是其签署人。</translation>
        </message>
        <message>
            <source>This draft is still waiting for a signature.</source>
            <translation>此草稿仍在等待签署。</translation>
        </message>
        <message>
            <source>This draft is waiting for someone else's signature.</source>
            <translation>此草稿正在等待他人签署。</translation>
        </message>
        <message>
            <source>This draft runs at the desk where it was made.</source>
            <translation>此草稿将在起草它的电脑上执行。</translation>
        </message>
        <message>
            <source>This draft was made before this desk joined or left a team.</source>
            <translation>此草稿是在这台电脑加入或退出团队之前起草的。</translation>
        </message>
        <message>
            <source>This draft was rejected.</source>
            <translation>此草稿已被驳回。</translation>
        </message>
        <message>
            <source>This draft was withdrawn.</source>
            <translation>此草稿已撤回。</translation>
        </message>
        <message>
            <source>This fiscal year</source>
            <translation>本财年</translation>
        </message>
        <message>
            <source>This form has already been run or cancelled.</source>
            <translation>此表单已经执行或取消。</translation>
        </message>
        <message>
            <source>This gives one figure, and does not say who or which.</source>
            <translation>这只给出一个数字，没有说明是谁或哪一个。</translation>
        </message>
        <message>
            <source>This has not finished. It was cut off, or the command line is still working on it.</source>
            <translation>这个请求尚未完成：它被中断了，或者命令行仍在处理。</translation>
        </message>
        <message>
            <source>This holds a character that the team store cannot keep.</source>
            <translation>其中含有团队服务器无法保存的字符。</translation>
        </message>
        <message>
            <source>This holds for a part of the figure.</source>
            <translation>这只适用于数字的一部分。</translation>
        </message>
        <message>
            <source>This is set by your organisation.</source>
            <translation>此项由您的组织设置。</translation>
        </message>
        <message>
            <source>This is taken over single rows, and not over each {thing}.</source>
            <translation>这是按单独的行计算的，而不是按每个{thing}。</translation>
        </message>
        <message>
            <source>This is the average over rows.</source>
            <translation>这是按行计算的平均值。</translation>
        </message>
        <message>
            <source>This is written to Countersign's copy of {source}, never to the file.</source>
            <translation>将写入 Countersign 保存的{source}副本，不会改动原文件。</translation>
        </message>
        <message>
            <source>This is written to {source}.</source>
            <translation>将写入“{source}”。</translation>
        </message>
        <message>
            <source>This leaves out single rows, and not everyone who has such a row.</source>
            <translation>这只排除了单独的行，而不是所有有这类行的对象。</translation>
        </message>
        <message>
            <source>This leaves out those rows, not everyone who has such a row.</source>
            <translation>这里排除的是这些行，而不是有过这类记录的所有对象。</translation>
        </message>
        <message>
            <source>This list is incomplete: it shows {shown:,} of {count:,} groups.</source>
            <translation>此列表不完整：共 {count:,} 个分组，只显示了 {shown:,} 个。</translation>
        </message>
        <message>
            <source>This list is incomplete: it shows {shown:,} of {count:,} rows.</source>
            <translation>列表不完整：只显示了 {count:,} 行中的 {shown:,} 行。</translation>
        </message>
        <message>
            <source>This list is partial: it shows {shown:,} of {count:,} records. The source has them all.</source>
            <translation>此列表不完整：共 {count:,} 条记录，只显示了 {shown:,} 条。全部记录可在来源中查看。</translation>
        </message>
        <message>
            <source>This lists records, and gives no total.</source>
            <translation>这只列出记录，没有给出合计。</translation>
        </message>
        <message>
            <source>This login is not one of the team's people.</source>
            <translation>此用户名不属于团队成员。</translation>
        </message>
        <message>
            <source>This may not take account of {words}.</source>
            <translation>可能没有考虑{words}。</translation>
        </message>
        <message>
            <source>This message is too long for Teams.</source>
            <translation>这条消息对 Teams 来说太长了。</translation>
        </message>
        <message>
            <source>This model needs a computer with {needed:.0f} GB of memory, and this one has {fitted:.0f} GB.</source>
            <translation>这个模型需要 {needed:.0f} GB 内存的电脑，而这台只有 {fitted:.0f} GB。</translation>
        </message>
        <message>
            <source>This model needs {needed:.1f} GB of disk space, and {free:.1f} GB is free.</source>
            <translation>此模型需要 {needed:.1f} GB 磁盘空间，目前可用 {free:.1f} GB。</translation>
        </message>
        <message>
            <source>This month</source>
            <translation>本月</translation>
        </message>
        <message>
            <source>This month's budget is spent. Ask IT if you need more.</source>
            <translation>本月预算已用完。如需增加，请联系 IT。</translation>
        </message>
        <message>
            <source>This month's budget is spent. Raise it to use a model again before next month.</source>
            <translation>本月预算已用完。如需在下月之前继续使用模型，请提高预算。</translation>
        </message>
        <message>
            <source>This only makes a draft</source>
            <translation>这只会生成草稿</translation>
        </message>
        <message>
            <source>This organisation has no Veeva calls that you may read.</source>
            <translation>此组织中没有您可以读取的 Veeva 拜访。</translation>
        </message>
        <message>
            <source>This quarter</source>
            <translation>本季度</translation>
        </message>
        <message>
            <source>This question was saved with fixed dates.</source>
            <translation>此问题保存的是固定日期。</translation>
        </message>
        <message>
            <source>This replaces an earlier version, from “{file}”. Earlier answers still open their own rows.</source>
            <translation>已替换来自“{file}”的旧版本。之前的回答仍可打开当时的明细。</translation>
        </message>
        <message>
            <source>This report has not been read yet.</source>
            <translation>这份报告尚未读取数据。</translation>
        </message>
        <message>
            <source>This report is damaged, or was made by a newer Countersign.</source>
            <translation>这份报告已损坏，或由更新版本的 Countersign 生成。</translation>
        </message>
        <message>
            <source>This request and its data are more than the model can read at once.</source>
            <translation>此请求及其数据超出了模型一次能读取的容量。</translation>
        </message>
        <message>
            <source>This request could not be put in the form that {name} takes.</source>
            <translation>无法将此请求转换为 {name} 接受的格式。</translation>
        </message>
        <message>
            <source>This request has used all its steps.</source>
            <translation>此请求的步骤数已达上限。</translation>
        </message>
        <message>
            <source>This result is incomplete: not every row could be read.</source>
            <translation>此结果不完整：未能读取全部行。</translation>
        </message>
        <message>
            <source>This result is incomplete: only {count:,} rows of “{name}” could be read.</source>
            <translation>结果不完整：“{name}”只读到了 {count:,} 行。</translation>
        </message>
        <message>
            <source>This result is incomplete: there were more groups than can be read at once.</source>
            <translation>此结果不完整：分组数超过了一次可读取的上限。</translation>
        </message>
        <message>
            <source>This row has no page of its own.</source>
            <translation>这一行没有单独的页面。</translation>
        </message>
        <message>
            <source>This saved question's rows are summaries already, and are combined here as they stand.</source>
            <translation>这个已保存问题的各行本身已是汇总值，此处按原样合并。</translation>
        </message>
        <message>
            <source>This sets something against itself, so a condition may be missing.</source>
            <translation>这里拿同一个量与自身比较，可能漏了某个条件。</translation>
        </message>
        <message>
            <source>This sheet is hidden in the workbook.</source>
            <translation>此工作表在工作簿中是隐藏的。</translation>
        </message>
        <message>
            <source>This sign-in is out of date</source>
            <translation>此次登录已失效</translation>
        </message>
        <message>
            <source>This takes effect for everyone at once.</source>
            <translation>这会立即对所有人生效。</translation>
        </message>
        <message>
            <source>This takes in deals that were not won.</source>
            <translation>这包含了未赢单的商机。</translation>
        </message>
        <message>
            <source>This takes in everyone who has such a row, and not only those who have no other.</source>
            <translation>这包含了所有有此类记录的对象，而不只是仅有此类记录的对象。</translation>
        </message>
        <message>
            <source>This takes in those with either, and not only those with both.</source>
            <translation>这包含了只满足其中一项的，而不只是两项都满足的。</translation>
        </message>
        <message>
            <source>This tool has changed since it was approved. It is off until an admin approves it again.</source>
            <translation>该工具在批准后已有变动。管理员重新批准之前保持停用。</translation>
        </message>
        <message>
            <source>This workspace now uses no model.</source>
            <translation>此工作区现在不使用模型。</translation>
        </message>
        <message>
            <source>This workspace now uses {name}.</source>
            <translation>此工作区现在使用 {name}。</translation>
        </message>
        <message>
            <source>This workspace was saved by a newer version of Countersign, and has not been touched.</source>
            <translation>此工作区由更新版本的 Countersign 保存，未对其作任何改动。</translation>
        </message>
        <message>
            <source>This year</source>
            <translation>今年</translation>
        </message>
        <message>
            <source>Through</source>
            <translation>发送方式</translation>
        </message>
        <message>
            <source>Time limits</source>
            <translation>期限</translation>
        </message>
        <message>
            <source>Time zone</source>
            <translation>时区</translation>
        </message>
        <message>
            <source>Title</source>
            <translation>标题</translation>
        </message>
        <message>
            <source>To</source>
            <translation>收件人</translation>
        </message>
        <message>
            <source>To adopt: “{address}”, which {person} calls “{name}”</source>
            <translation>待收录：“{address}”，{person} 称之为“{name}”</translation>
        </message>
        <message>
            <source>To ask about a long text, attach it as a document.</source>
            <translation>如需就长篇文字提问，请将其作为文档添加。</translation>
        </message>
        <message>
            <source>To change records, draft a change.</source>
            <translation>如需修改记录，请起草变更。</translation>
        </message>
        <message>
            <source>To download, with: countersign model add NAME</source>
            <translation>可下载的模型（命令：countersign model add NAME）</translation>
        </message>
        <message>
            <source>To list them: {command}</source>
            <translation>列出数据：{command}</translation>
        </message>
        <message>
            <source>To run it, add --accept-form.</source>
            <translation>如需运行，请加上 --accept-form。</translation>
        </message>
        <message>
            <source>To run it: countersign ask --continue --accept-form</source>
            <translation>如要执行：countersign ask --continue --accept-form</translation>
        </message>
        <message>
            <source>To send drafts to colleagues for signing, join your team. IT gives you the address and a user name.</source>
            <translation>加入团队后，就能把草稿发给同事签署。地址和用户名请向 IT 索取。</translation>
        </message>
        <message>
            <source>To sign in: {command}</source>
            <translation>登录：{command}</translation>
        </message>
        <message>
            <source>To sign it: countersign drafts submit {id}</source>
            <translation>如需签署：countersign drafts submit {id}</translation>
        </message>
        <message>
            <source>To test it: {command}</source>
            <translation>测试：{command}</translation>
        </message>
        <message>
            <source>To the data</source>
            <translation>所改数据</translation>
        </message>
        <message>
            <source>To use it: countersign model use "{name}"</source>
            <translation>如需使用：countersign model use "{name}"</translation>
        </message>
        <message>
            <source>Today</source>
            <translation>今天</translation>
        </message>
        <message>
            <source>Token</source>
            <translation>令牌</translation>
        </message>
        <message>
            <source>Tool</source>
            <translation>工具</translation>
        </message>
        <message>
            <source>Tools</source>
            <translation>工具</translation>
        </message>
        <message>
            <source>Tools found: {count:,}.</source>
            <translation>找到的工具：{count:,} 个。</translation>
        </message>
        <message>
            <source>Top 5 {things} by {figure}{when}</source>
            <translation>{when}{figure}排名前5的{things}</translation>
        </message>
        <message>
            <source>Total</source>
            <translation>合计</translation>
        </message>
        <message>
            <source>Total each dataset in its own subquery before joining, filter with EXISTS instead of a join, or count with COUNT(DISTINCT key).</source>
            <translation>请先在各自的子查询中汇总再关联，或用 EXISTS 筛选来代替关联，或用 COUNT(DISTINCT key) 计数。</translation>
        </message>
        <message>
            <source>Total {figure}</source>
            <translation>{figure}合计</translation>
        </message>
        <message>
            <source>Training examples (*.jsonl)</source>
            <translation>训练示例 (*.jsonl)</translation>
        </message>
        <message>
            <source>Tries your model, team store and connections, and says what to do about anything that fails.</source>
            <translation>试用您的模型、团队服务器和各个连接，如有故障会说明如何处理。</translation>
        </message>
        <message>
            <source>Try a change</source>
            <translation>试一项更改</translation>
        </message>
        <message>
            <source>Try again</source>
            <translation>重试</translation>
        </message>
        <message>
            <source>Try again in a few minutes.</source>
            <translation>请过几分钟再试。</translation>
        </message>
        <message>
            <source>Try again in a moment, or choose another model.</source>
            <translation>请稍后重试，或选择其他模型。</translation>
        </message>
        <message>
            <source>Try again in a moment.</source>
            <translation>请稍后重试。</translation>
        </message>
        <message>
            <source>Try again later, ask IT whether the site is blocked, or add a GGUF file that you already have.</source>
            <translation>请稍后重试，或向 IT 部门确认该网站是否被屏蔽，也可以添加已有的 GGUF 文件。</translation>
        </message>
        <message>
            <source>Try again later, or ask its administrator to raise the limit.</source>
            <translation>请稍后再试，或请其管理员提高限额。</translation>
        </message>
        <message>
            <source>Try again shortly.</source>
            <translation>请稍后重试。</translation>
        </message>
        <message>
            <source>Try again, and finish it in your browser. If the browser showed an error, pass that on to IT.</source>
            <translation>请重试，并在浏览器中完成登录。如果浏览器显示了错误，请转告 IT。</translation>
        </message>
        <message>
            <source>Try again, or ask IT whether you may use Countersign with it.</source>
            <translation>请重试，或向 IT 确认您能否通过 Countersign 使用它。</translation>
        </message>
        <message>
            <source>Try again, or check its settings under Connections.</source>
            <translation>请重试，或在“连接”中检查它的设置。</translation>
        </message>
        <message>
            <source>Try again. If it keeps happening, check the provider and the address in the model settings.</source>
            <translation>请重试。如果反复出现，请在模型设置中检查服务商和地址。</translation>
        </message>
        <message>
            <source>Try again: it will be restarted. If memory is short, close other programs first.</source>
            <translation>请重试，模型会重新启动。如果内存不足，请先关闭其他程序。</translation>
        </message>
        <message>
            <source>Try fewer words, or other dates.</source>
            <translation>请减少关键词，或换个日期。</translation>
        </message>
        <message>
            <source>Try other words, or one thing at a time.</source>
            <translation>请换种说法，或一次只问一件事。</translation>
        </message>
        <message>
            <source>Try the rules on a change. Nothing is drafted.</source>
            <translation>用一项假设的更改试一试规则。不会生成草稿。</translation>
        </message>
        <message>
            <source>Trying the model…</source>
            <translation>正在测试模型…</translation>
        </message>
        <message>
            <source>Tryton changes a stage on its own.</source>
            <translation>Tryton 的阶段须单独更改。</translation>
        </message>
        <message>
            <source>Turn into</source>
            <translation>生成</translation>
        </message>
        <message>
            <source>Type 0 if it is free.</source>
            <translation>免费请填 0。</translation>
        </message>
        <message>
            <source>Type the text again.</source>
            <translation>请重新输入。</translation>
        </message>
        <message>
            <source>Type your user name.</source>
            <translation>请输入用户名。</translation>
        </message>
        <message>
            <source>Type your word, then choose the data and the column that it stands for.</source>
            <translation>请输入您的说法，再选择它对应的数据和列。</translation>
        </message>
        <message>
            <source>Under Connections, add Slack, Teams or a webhook, and switch sending on.</source>
            <translation>请在“连接”中添加 Slack、Teams 或 Webhook，并开启发送。</translation>
        </message>
        <message>
            <source>Under Connections, add your mail server or Microsoft 365, and switch sending on.</source>
            <translation>请在“连接”中添加邮件服务器或 Microsoft 365，并开启发送。</translation>
        </message>
        <message>
            <source>Under Connections, switch changes on, or mark the tool as one that only reads.</source>
            <translation>请在“连接”中允许更改，或把该工具标记为只读。</translation>
        </message>
        <message>
            <source>Understands plain requests in your data's own words: totals, breakdowns, rankings and changes.</source>
            <translation>能理解用数据里的说法提出的简单请求：合计、分组、排名和变更。</translation>
        </message>
        <message>
            <source>Understands questions in your own words. Best in English. Needs about 5 GB of memory.</source>
            <translation>能理解你用自己的话提的问题，英文效果最好。约需 5 GB 内存。</translation>
        </message>
        <message>
            <source>Undo</source>
            <translation>撤销</translation>
        </message>
        <message>
            <source>Undo the choice about “{text}”</source>
            <translation>撤销关于“{text}”的选择</translation>
        </message>
        <message>
            <source>Undo: {request}</source>
            <translation>撤销：{request}</translation>
        </message>
        <message>
            <source>Unknown</source>
            <translation>结果未知</translation>
        </message>
        <message>
            <source>Unlock it and try again.</source>
            <translation>请解锁后重试。</translation>
        </message>
        <message>
            <source>Unlock this computer's password store, or ask IT whether a policy forbids saving passwords.</source>
            <translation>请解锁这台电脑的密码库，或向 IT 询问是否有策略禁止保存密码。</translation>
        </message>
        <message>
            <source>Unpin</source>
            <translation>取消置顶</translation>
        </message>
        <message>
            <source>Update Countersign to open it.</source>
            <translation>请更新 Countersign 后再打开。</translation>
        </message>
        <message>
            <source>Update Countersign, or delete {path} and add your models again.</source>
            <translation>请更新 Countersign，或删除 {path} 后重新添加模型。</translation>
        </message>
        <message>
            <source>Update Countersign.</source>
            <translation>请更新 Countersign。</translation>
        </message>
        <message>
            <source>Use</source>
            <translation>使用</translation>
        </message>
        <message>
            <source>Use a file of your own</source>
            <translation>使用自己的文件</translation>
        </message>
        <message>
            <source>Use a model service instead, or ask IT for a model on a shared server.</source>
            <translation>请改用模型服务，或请 IT 在共享服务器上提供模型。</translation>
        </message>
        <message>
            <source>Use a user name and a password of English letters, digits and signs.</source>
            <translation>请使用仅含英文字母、数字和符号的用户名和密码。</translation>
        </message>
        <message>
            <source>Use by month</source>
            <translation>每月用量</translation>
        </message>
        <message>
            <source>Use by request</source>
            <translation>每个请求的用量</translation>
        </message>
        <message>
            <source>Use its result.</source>
            <translation>请使用其结果。</translation>
        </message>
        <message>
            <source>Use this look</source>
            <translation>使用此样式</translation>
        </message>
        <message>
            <source>Use {tool}</source>
            <translation>使用 {tool}</translation>
        </message>
        <message>
            <source>Use “{value}”</source>
            <translation>使用“{value}”</translation>
        </message>
        <message>
            <source>Used for</source>
            <translation>用途</translation>
        </message>
        <message>
            <source>User name</source>
            <translation>用户名</translation>
        </message>
        <message>
            <source>Usual conditions, unless a request names the column itself</source>
            <translation>默认条件（请求中提到该列时不适用）</translation>
        </message>
        <message>
            <source>Usual date</source>
            <translation>默认日期</translation>
        </message>
        <message>
            <source>Usual figure</source>
            <translation>默认指标</translation>
        </message>
        <message>
            <source>Usually your mail address. Leave it empty if the server needs no sign-in.</source>
            <translation>通常是您的邮箱地址。服务器无需登录时请留空。</translation>
        </message>
        <message>
            <source>Value</source>
            <translation>值</translation>
        </message>
        <message>
            <source>Values</source>
            <translation>值</translation>
        </message>
        <message>
            <source>Values, with ; between them</source>
            <translation>多个值之间用 ; 分隔</translation>
        </message>
        <message>
            <source>Version {version} is in force. People: {people:,}. Rules: {rules:,}.</source>
            <translation>第 {version} 版已生效。成员：{people:,} 位。规则：{rules:,} 条。</translation>
        </message>
        <message>
            <source>View the sample company as someone else</source>
            <translation>以其他人的身份查看示例公司</translation>
        </message>
        <message>
            <source>Wait a minute and try again.</source>
            <translation>请等一分钟再试。</translation>
        </message>
        <message>
            <source>Wait for that to finish.</source>
            <translation>请等待下载完成。</translation>
        </message>
        <message>
            <source>Waiting</source>
            <translation>待签署</translation>
        </message>
        <message>
            <source>Waiting for you</source>
            <translation>待您处理</translation>
        </message>
        <message>
            <source>Waiting for you to sign in, in your browser…</source>
            <translation>正在等待您在浏览器中登录…</translation>
        </message>
        <message>
            <source>Waiting for you: {count}</source>
            <translation>待您处理：{count}</translation>
        </message>
        <message>
            <source>Waiting for {signers}.</source>
            <translation>正在等待{signers}签署。</translation>
        </message>
        <message>
            <source>Waiting for “{name}” to start</source>
            <translation>正在等待“{name}”启动</translation>
        </message>
        <message>
            <source>Warning</source>
            <translation>警告</translation>
        </message>
        <message>
            <source>Was shown what was understood</source>
            <translation>查看了对请求的理解</translation>
        </message>
        <message>
            <source>Webhook</source>
            <translation>Webhook</translation>
        </message>
        <message>
            <source>Webhook address</source>
            <translation>Webhook 地址</translation>
        </message>
        <message>
            <source>Week</source>
            <translation>周</translation>
        </message>
        <message>
            <source>Week of {day}</source>
            <translation>{day}起的一周</translation>
        </message>
        <message>
            <source>Weeks do not begin on Monday in the database behind {name}.</source>
            <translation>在 {name} 背后的数据库中，每周不是从周一开始。</translation>
        </message>
        <message>
            <source>What</source>
            <translation>内容</translation>
        </message>
        <message>
            <source>What a request means where it does not say. The form marks each as the usual choice.</source>
            <translation>请求中没有说明时采用的选项。表单会将其标为默认选项。</translation>
        </message>
        <message>
            <source>What has happened</source>
            <translation>发生过的操作</translation>
        </message>
        <message>
            <source>What it does</source>
            <translation>计算说明</translation>
        </message>
        <message>
            <source>What it rests on ({count:,})</source>
            <translation>依据（{count:,}）</translation>
        </message>
        <message>
            <source>What it returned</source>
            <translation>返回的内容</translation>
        </message>
        <message>
            <source>What models have used</source>
            <translation>模型用量</translation>
        </message>
        <message>
            <source>What the model was sent</source>
            <translation>发给模型的内容</translation>
        </message>
        <message>
            <source>What to call a model on a server (default: the server's name for it)</source>
            <translation>服务器上模型的显示名称（默认：服务器所用的名称）</translation>
        </message>
        <message>
            <source>What would you like to know?</source>
            <translation>您想了解什么？</translation>
        </message>
        <message>
            <source>What you mean by words such as “our region”. They apply to you only.</source>
            <translation>“我们区域”这类说法的含义。仅对您生效。</translation>
        </message>
        <message>
            <source>What “{tool}” may do</source>
            <translation>“{tool}”的权限</translation>
        </message>
        <message>
            <source>Whatever you choose, nothing is changed or sent without your signature.</source>
            <translation>无论如何选择，没有您的签署都不会更改或发送任何内容。</translation>
        </message>
        <message>
            <source>When</source>
            <translation>时间</translation>
        </message>
        <message>
            <source>When I say</source>
            <translation>当我说</translation>
        </message>
        <message>
            <source>When old content is erased, Activity still shows who acted and when.</source>
            <translation>旧内容清除后，操作记录中仍可看到操作人和时间。</translation>
        </message>
        <message>
            <source>When someone leaves, the drafts that wait for them pass to their successor or boss.</source>
            <translation>成员离职后，等待其签署的草稿会转给接替人或上级。</translation>
        </message>
        <message>
            <source>Where it posts</source>
            <translation>发布位置</translation>
        </message>
        <message>
            <source>Where the command is started.</source>
            <translation>命令在此文件夹中启动。</translation>
        </message>
        <message>
            <source>Where the system takes changes, they are switched on under Connections.</source>
            <translation>如果该系统接受更改，可在“连接”中开启写入。</translation>
        </message>
        <message>
            <source>Where {figure} comes from</source>
            <translation>{figure}的来源</translation>
        </message>
        <message>
            <source>Which do you mean by “{name}”? I will remember.</source>
            <translation>“{name}”指的是哪一个？我会记住您的选择。</translation>
        </message>
        <message>
            <source>Which reading to show</source>
            <translation>显示哪一次读取</translation>
        </message>
        <message>
            <source>Whichever fits the address</source>
            <translation>按地址自动选择</translation>
        </message>
        <message>
            <source>Who</source>
            <translation>人员</translation>
        </message>
        <message>
            <source>Who asks</source>
            <translation>申请人</translation>
        </message>
        <message>
            <source>Who may read or draft what. The first line that fits a person decides. Once a system has a line, anything that no line allows is closed.</source>
            <translation>规定谁可以读取或起草什么，以第一条符合的权限为准。一个系统只要设了权限，未被允许的就一律禁止。</translation>
        </message>
        <message>
            <source>Who may see, draft and sign what at {name}.</source>
            <translation>{name}中谁可以查看、起草和签署什么。</translation>
        </message>
        <message>
            <source>Who signs</source>
            <translation>签署人</translation>
        </message>
        <message>
            <source>Who would sign this?</source>
            <translation>这需要谁签字？</translation>
        </message>
        <message>
            <source>Whose</source>
            <translation>范围</translation>
        </message>
        <message>
            <source>With no command, opens the window.</source>
            <translation>不带命令时打开窗口。</translation>
        </message>
        <message>
            <source>With others</source>
            <translation>他人处理中</translation>
        </message>
        <message>
            <source>With the value</source>
            <translation>取值为</translation>
        </message>
        <message>
            <source>With these settings, “{name}” has no sign-in through the browser.</source>
            <translation>按当前设置，“{name}”无法通过浏览器登录。</translation>
        </message>
        <message>
            <source>Withdraw</source>
            <translation>撤回</translation>
        </message>
        <message>
            <source>Withdrawn</source>
            <translation>已撤回</translation>
        </message>
        <message>
            <source>Withdrew {what}</source>
            <translation>撤回了{what}</translation>
        </message>
        <message>
            <source>Without a model, only plain requests are understood. This one runs on this computer.</source>
            <translation>没有模型时，只能理解简单直白的请求。这个模型在本机运行。</translation>
        </message>
        <message>
            <source>Without a team, nobody can countersign a change to your own files and systems.</source>
            <translation>没有团队时，无人可以会签对您自己的文件和系统所做的更改。</translation>
        </message>
        <message>
            <source>Word it differently, or ask IT about the filter.</source>
            <translation>请换种说法，或向 IT 部门了解过滤规则。</translation>
        </message>
        <message>
            <source>Worked on {subject}</source>
            <translation>处理了{subject}</translation>
        </message>
        <message>
            <source>Worked out a result from documents or from what was already read</source>
            <translation>根据文档或已读取的数据得出结果</translation>
        </message>
        <message>
            <source>Worked out by its system</source>
            <translation>由其系统计算</translation>
        </message>
        <message>
            <source>Worked out what you mean</source>
            <translation>已理解您的请求</translation>
        </message>
        <message>
            <source>Working</source>
            <translation>正在处理</translation>
        </message>
        <message>
            <source>Working as {name}</source>
            <translation>当前用户：{name}</translation>
        </message>
        <message>
            <source>Working folder</source>
            <translation>工作文件夹</translation>
        </message>
        <message>
            <source>Working it out from {data}…</source>
            <translation>正在根据“{data}”计算…</translation>
        </message>
        <message>
            <source>Working on it…</source>
            <translation>正在处理…</translation>
        </message>
        <message>
            <source>Working on the files</source>
            <translation>正在处理文件</translation>
        </message>
        <message>
            <source>Working out the columns of {count:,} rows…</source>
            <translation>正在识别 {count:,} 行数据的各列…</translation>
        </message>
        <message>
            <source>Working out what you mean…</source>
            <translation>正在理解您的请求…</translation>
        </message>
        <message>
            <source>Works here</source>
            <translation>在职</translation>
        </message>
        <message>
            <source>Workspace</source>
            <translation>工作区</translation>
        </message>
        <message>
            <source>Write it as DATASET or DATASET.COLUMN.</source>
            <translation>请写成 DATASET 或 DATASET.COLUMN 的形式。</translation>
        </message>
        <message>
            <source>Write it like #2453c6.</source>
            <translation>请按 #2453c6 的格式填写。</translation>
        </message>
        <message>
            <source>Write it like 1,250.5.</source>
            <translation>请按 1,250.5 的格式填写。</translation>
        </message>
        <message>
            <source>Write it like 31 Mar 2025.</source>
            <translation>请按 2025-03-31 的格式填写。</translation>
        </message>
        <message>
            <source>Write it like Asia/Shanghai or Europe/London.</source>
            <translation>请按 Asia/Shanghai 或 Europe/London 的格式填写。</translation>
        </message>
        <message>
            <source>Write it like db.example.com/countersign, without a login or a password.</source>
            <translation>请按 db.example.com/countersign 的格式填写，不要包含用户名或密码。</translation>
        </message>
        <message>
            <source>Write it like kind:Amount=number.</source>
            <translation>请写成 kind:Amount=number 的形式。</translation>
        </message>
        <message>
            <source>Write it like this: [Revenue]; Sales[Day] date; Sales[Units] number; Sales[Store] -&gt; Store[ID]</source>
            <translation>请按此格式填写：[Revenue]; Sales[Day] date; Sales[Units] number; Sales[Store] -&gt; Store[ID]</translation>
        </message>
        <message>
            <source>Write it like {example}.</source>
            <translation>请按 {example} 的样式填写。</translation>
        </message>
        <message>
            <source>Write one SELECT for DuckDB, with double quotes around names and single quotes around text.</source>
            <translation>请写一条 DuckDB 的 SELECT 语句，名称用双引号，文本用单引号。</translation>
        </message>
        <message>
            <source>Write the date out, as DATE 'YYYY-MM-DD'.</source>
            <translation>请写出具体日期，格式为 DATE 'YYYY-MM-DD'。</translation>
        </message>
        <message>
            <source>Write what the message should say.</source>
            <translation>请写明消息的内容。</translation>
        </message>
        <message>
            <source>Writing is on</source>
            <translation>已开启写入</translation>
        </message>
        <message>
            <source>Writing is switched off for: {names}.</source>
            <translation>已关闭写入：{names}。</translation>
        </message>
        <message>
            <source>Writing to {source}…</source>
            <translation>正在写入{source}…</translation>
        </message>
        <message>
            <source>Written</source>
            <translation>输出</translation>
        </message>
        <message>
            <source>Written as JSON.</source>
            <translation>写成 JSON。</translation>
        </message>
        <message>
            <source>Wrote {count:,} examples to {path}.</source>
            <translation>已将{count:,}条示例写入{path}。</translation>
        </message>
        <message>
            <source>Wrote {count:,} rows to {path}.</source>
            <translation>已将 {count:,} 行写入 {path}。</translation>
        </message>
        <message>
            <source>Year</source>
            <translation>年</translation>
        </message>
        <message>
            <source>Year first</source>
            <translation>年在前</translation>
        </message>
        <message>
            <source>Year to date</source>
            <translation>今年至今</translation>
        </message>
        <message>
            <source>Yes</source>
            <translation>是</translation>
        </message>
        <message>
            <source>You</source>
            <translation>您</translation>
        </message>
        <message>
            <source>You accepted it</source>
            <translation>您已接受</translation>
        </message>
        <message>
            <source>You are not signed in</source>
            <translation>您尚未登录</translation>
        </message>
        <message>
            <source>You are signed in to {name}</source>
            <translation>您已登录 {name}</translation>
        </message>
        <message>
            <source>You call it</source>
            <translation>您的叫法</translation>
        </message>
        <message>
            <source>You can ask in English or Chinese either way. The answer comes in the language of the question.</source>
            <translation>无论选哪种，都可以用中文或英文提问。回答与提问使用同一种语言。</translation>
        </message>
        <message>
            <source>You can close this tab, and go back to Countersign.</source>
            <translation>您可以关闭此标签页，回到 Countersign。</translation>
        </message>
        <message>
            <source>You chose to count it</source>
            <translation>您已选择计入</translation>
        </message>
        <message>
            <source>You corrected it</source>
            <translation>您更正过</translation>
        </message>
        <message>
            <source>You have a measure of that name.</source>
            <translation>您已有同名的指标。</translation>
        </message>
        <message>
            <source>You have a saved question of that name.</source>
            <translation>您已保存过同名的问题。</translation>
        </message>
        <message>
            <source>You have access to {allowed} only, so I cannot use {asked}.</source>
            <translation>您只能访问{allowed}，因此我无法使用{asked}。</translation>
        </message>
        <message>
            <source>You have no access to “{name}”.</source>
            <translation>您无权访问“{name}”。</translation>
        </message>
        <message>
            <source>You have set usual choices for {data}.</source>
            <translation>您已为{data}设置默认选项。</translation>
        </message>
        <message>
            <source>You left it out</source>
            <translation>您已排除</translation>
        </message>
        <message>
            <source>You may see only some rows of “{name}”, so it has no preview.</source>
            <translation>您只能查看“{name}”的部分行，因此无法预览。</translation>
        </message>
        <message>
            <source>You see only what you may see there. A connection only reads until you switch writing on.</source>
            <translation>您只能看到自己在该系统中有权看到的内容。开启写入之前，连接只会读取。</translation>
        </message>
        <message>
            <source>You sign because {reasons}.</source>
            <translation>需要您签署，因为{reasons}。</translation>
        </message>
        <message>
            <source>Your HubSpot administrator makes one under Development, Keys, Service keys.</source>
            <translation>您的 HubSpot 管理员可在 Development、Keys、Service keys 下创建。</translation>
        </message>
        <message>
            <source>Your Slack admin finds it in the app's settings, under OAuth &amp; Permissions.</source>
            <translation>Slack 管理员可在应用设置的 OAuth &amp; Permissions 中找到。</translation>
        </message>
        <message>
            <source>Your access has changed since this report was made.</source>
            <translation>生成这份报告之后，您的权限已变更。</translation>
        </message>
        <message>
            <source>Your account may not read anything there. Ask its administrator for access.</source>
            <translation>您的账户无权读取那里的任何内容。请向其管理员申请权限。</translation>
        </message>
        <message>
            <source>Your administrator knows which kind Superset uses.</source>
            <translation>Superset 使用哪种类型，可询问管理员。</translation>
        </message>
        <message>
            <source>Your boss</source>
            <translation>您的上级</translation>
        </message>
        <message>
            <source>Your choice</source>
            <translation>您的选择</translation>
        </message>
        <message>
            <source>Your company's look</source>
            <translation>公司样式</translation>
        </message>
        <message>
            <source>Your conversations will be kept here.</source>
            <translation>您的对话会保存在这里。</translation>
        </message>
        <message>
            <source>Your correction to {field} does not fit the values in this file, and was not used.</source>
            <translation>您对 {field} 的更正与此文件中的值不符，未被采用。</translation>
        </message>
        <message>
            <source>Your corrections</source>
            <translation>您的更正</translation>
        </message>
        <message>
            <source>Your documents</source>
            <translation>您的文档</translation>
        </message>
        <message>
            <source>Your drafts</source>
            <translation>您的草稿</translation>
        </message>
        <message>
            <source>Your drafts are kept. Try again when you are connected.</source>
            <translation>您的草稿都还在。请在联网后重试。</translation>
        </message>
        <message>
            <source>Your files</source>
            <translation>您的文件</translation>
        </message>
        <message>
            <source>Your mail address</source>
            <translation>您的邮箱地址</translation>
        </message>
        <message>
            <source>Your mail program lists it as the outgoing or SMTP server.</source>
            <translation>在邮件程序中，它称为发件服务器或 SMTP 服务器。</translation>
        </message>
        <message>
            <source>Your mail program shows it beside the outgoing server.</source>
            <translation>邮件程序会在发件服务器旁显示它。</translation>
        </message>
        <message>
            <source>Your measures</source>
            <translation>您的指标</translation>
        </message>
        <message>
            <source>Your name in HubSpot</source>
            <translation>您在 HubSpot 中的姓名</translation>
        </message>
        <message>
            <source>Your names show in forms, answers and reports. All of these words are understood in a request.</source>
            <translation>您起的名称会显示在表单、回答和报告中。提问时，这些词都能被理解。</translation>
        </message>
        <message>
            <source>Your organisation allows only encrypted connections whose certificate is checked.</source>
            <translation>贵单位只允许已加密且证书经过验证的连接。</translation>
        </message>
        <message>
            <source>Your organisation counts spending by the service's name for a model.</source>
            <translation>您的组织按服务对模型的称呼统计费用。</translation>
        </message>
        <message>
            <source>Your organisation does not allow models at {host}.</source>
            <translation>您的组织不允许使用 {host} 上的模型。</translation>
        </message>
        <message>
            <source>Your organisation does not allow the model {name}.</source>
            <translation>您的组织不允许使用模型 {name}。</translation>
        </message>
        <message>
            <source>Your organisation does not allow this MCP server.</source>
            <translation>您的组织不允许使用这个 MCP 服务器。</translation>
        </message>
        <message>
            <source>Your organisation does not let Countersign contact {host}.</source>
            <translation>您的组织不允许 Countersign 访问 {host}。</translation>
        </message>
        <message>
            <source>Your organisation has a team store, which this desk has not joined.</source>
            <translation>您的组织设有团队服务器，这台电脑尚未加入。</translation>
        </message>
        <message>
            <source>Your organisation hides the sample, and its people.</source>
            <translation>您的组织隐藏了示例及其人员。</translation>
        </message>
        <message>
            <source>Your organisation keeps every signature here. Sign in with the user name that IT gave you.</source>
            <translation>您的组织把所有签署保存在这里。请用 IT 提供的用户名登录。</translation>
        </message>
        <message>
            <source>Your organisation lets nothing leave this computer, so {host} was not contacted.</source>
            <translation>您的组织不允许数据离开这台电脑，因此没有访问 {host}。</translation>
        </message>
        <message>
            <source>Your organisation limits spending, and has given no price for {name}.</source>
            <translation>您的组织限制了费用，但没有给出 {name} 的价格。</translation>
        </message>
        <message>
            <source>Your organisation limits which models can be used. See General.</source>
            <translation>您的组织限制了可用的模型，详见“常规”。</translation>
        </message>
        <message>
            <source>Your organisation provides the connections, and no others can be added.</source>
            <translation>连接由您的组织统一提供，不能添加其他连接。</translation>
        </message>
        <message>
            <source>Your reason</source>
            <translation>您的理由</translation>
        </message>
        <message>
            <source>Your request</source>
            <translation>您的请求</translation>
        </message>
        <message>
            <source>Your sign-in to “{name}” is missing, wrong or has expired.</source>
            <translation>“{name}”尚未登录，或登录信息有误、已过期。</translation>
        </message>
        <message>
            <source>Your signature</source>
            <translation>待您签署</translation>
        </message>
        <message>
            <source>Your signature, in place of {person}</source>
            <translation>待您代{person}签署</translation>
        </message>
        <message>
            <source>Your team</source>
            <translation>您的团队</translation>
        </message>
        <message>
            <source>Your time zone in Dynamics 365 is not one that Countersign knows.</source>
            <translation>Countersign 无法识别您在 Dynamics 365 中的时区。</translation>
        </message>
        <message>
            <source>Your usual choices</source>
            <translation>您的默认选项</translation>
        </message>
        <message>
            <source>Your words</source>
            <translation>您的说法</translation>
        </message>
        <message>
            <source>a JSON document</source>
            <translation>JSON 文档</translation>
        </message>
        <message>
            <source>a JSON list of connections, each with its own name, a kind, and any of settings, datasets and writing</source>
            <translation>连接的 JSON 列表，每个连接有不重复的 name 和 kind，还可以有 settings、datasets 和 writing</translation>
        </message>
        <message>
            <source>a JSON object with input, cached and output for each model</source>
            <translation>为每个模型给出 input、cached 和 output 的 JSON 对象</translation>
        </message>
        <message>
            <source>a PDF document</source>
            <translation>PDF 文档</translation>
        </message>
        <message>
            <source>a compressed archive</source>
            <translation>压缩包</translation>
        </message>
        <message>
            <source>a database file</source>
            <translation>数据库文件</translation>
        </message>
        <message>
            <source>a full path</source>
            <translation>完整路径</translation>
        </message>
        <message>
            <source>a list of hosts, such as crm.example.com or *.example.com</source>
            <translation>主机列表，例如 crm.example.com 或 *.example.com</translation>
        </message>
        <message>
            <source>a list of texts</source>
            <translation>文本列表</translation>
        </message>
        <message>
            <source>a picture</source>
            <translation>图片</translation>
        </message>
        <message>
            <source>a record</source>
            <translation>一条记录</translation>
        </message>
        <message>
            <source>a request is needed</source>
            <translation>需要提供请求</translation>
        </message>
        <message>
            <source>a section can be shown only once</source>
            <translation>每一节只能出现一次</translation>
        </message>
        <message>
            <source>a web page or XML document</source>
            <translation>网页或 XML 文档</translation>
        </message>
        <message>
            <source>a whole number from {least} to {most:,}</source>
            <translation>{least} 到 {most:,} 之间的整数</translation>
        </message>
        <message>
            <source>about {figure}</source>
            <translation>约{figure}</translation>
        </message>
        <message>
            <source>above</source>
            <translation>大于</translation>
        </message>
        <message>
            <source>add a file, or a newer version of it</source>
            <translation>添加文件或其新版本</translation>
        </message>
        <message>
            <source>add one; secrets are asked for, or read from the input</source>
            <translation>添加连接；机密会提示输入，或从标准输入读取</translation>
        </message>
        <message>
            <source>add or update people, their roles and their bosses</source>
            <translation>添加或更新成员及其角色和上级</translation>
        </message>
        <message>
            <source>add them, and run their commands</source>
            <translation>添加它们，并运行其命令</translation>
        </message>
        <message>
            <source>add this file, and ask about it</source>
            <translation>添加此文件，并就它提问</translation>
        </message>
        <message>
            <source>adding</source>
            <translation>新增</translation>
        </message>
        <message>
            <source>after</source>
            <translation>晚于</translation>
        </message>
        <message>
            <source>all data</source>
            <translation>全部数据</translation>
        </message>
        <message>
            <source>allow signed changes or messages</source>
            <translation>允许已签署的更改或消息</translation>
        </message>
        <message>
            <source>also save a support bundle, with no secrets or data</source>
            <translation>同时保存支持包，不含密码或数据</translation>
        </message>
        <message>
            <source>any system</source>
            <translation>任何系统</translation>
        </message>
        <message>
            <source>as “policy systems” prints it</source>
            <translation>与“policy systems”输出的一致</translation>
        </message>
        <message>
            <source>ask a question, or have a change drafted</source>
            <translation>提问，或起草一项变更</translation>
        </message>
        <message>
            <source>ask about this connection</source>
            <translation>就此连接提问</translation>
        </message>
        <message>
            <source>ask the server first</source>
            <translation>先询问服务器</translation>
        </message>
        <message>
            <source>ask this often, and hold no connection open</source>
            <translation>按此间隔查询，不保持连接</translation>
        </message>
        <message>
            <source>at least</source>
            <translation>不小于</translation>
        </message>
        <message>
            <source>at most</source>
            <translation>不大于</translation>
        </message>
        <message>
            <source>bars</source>
            <translation>竖线</translation>
        </message>
        <message>
            <source>before</source>
            <translation>早于</translation>
        </message>
        <message>
            <source>below</source>
            <translation>小于</translation>
        </message>
        <message>
            <source>between</source>
            <translation>介于</translation>
        </message>
        <message>
            <source>between {low} and {high}</source>
            <translation>介于 {low} 与 {high} 之间</translation>
        </message>
        <message>
            <source>bring the team store to this version, as its owner</source>
            <translation>以所有者身份把团队库升级到此版本</translation>
        </message>
        <message>
            <source>by month or, with --month, by request</source>
            <translation>按月显示；加 --month 则按请求显示</translation>
        </message>
        <message>
            <source>by {groups}</source>
            <translation>按{groups}</translation>
        </message>
        <message>
            <source>calls {calls:,}; in {read:,} (cached {cached:,}; {parts}); out {written:,}</source>
            <translation>调用 {calls:,} 次；输入 {read:,}（缓存 {cached:,}；{parts}）；输出 {written:,}</translation>
        </message>
        <message>
            <source>carry out your own, once approved</source>
            <translation>执行自己已获批准的草稿</translation>
        </message>
        <message>
            <source>change settings</source>
            <translation>更改设置</translation>
        </message>
        <message>
            <source>changing</source>
            <translation>修改</translation>
        </message>
        <message>
            <source>check or export the log</source>
            <translation>校验或导出日志</translation>
        </message>
        <message>
            <source>check this computer's set-up, and say what to do about a failure</source>
            <translation>检查这台电脑的配置，并说明如何处理故障</translation>
        </message>
        <message>
            <source>commas</source>
            <translation>逗号</translation>
        </message>
        <message>
            <source>complete</source>
            <translation>完整</translation>
        </message>
        <message>
            <source>condition</source>
            <translation>条件</translation>
        </message>
        <message>
            <source>connect only this data</source>
            <translation>只连接这些数据</translation>
        </message>
        <message>
            <source>connect the company's systems</source>
            <translation>连接公司的系统</translation>
        </message>
        <message>
            <source>contains</source>
            <translation>包含</translation>
        </message>
        <message>
            <source>copy the workspace into one file, without its secrets</source>
            <translation>把工作区复制为一个文件，不含密码和密钥</translation>
        </message>
        <message>
            <source>countersign someone else's</source>
            <translation>会签他人的草稿</translation>
        </message>
        <message>
            <source>create the team store, as the owner of an empty database</source>
            <translation>以空数据库所有者的身份创建团队服务器</translation>
        </message>
        <message>
            <source>days</source>
            <translation>天</translation>
        </message>
        <message>
            <source>decline it</source>
            <translation>驳回</translation>
        </message>
        <message>
            <source>default: {value}</source>
            <translation>默认：{value}</translation>
        </message>
        <message>
            <source>deleting</source>
            <translation>删除</translation>
        </message>
        <message>
            <source>different {a}</source>
            <translation>不重复的{a}</translation>
        </message>
        <message>
            <source>draft anew one that expired or was not done</source>
            <translation>重新起草已过期或未完成的草稿</translation>
        </message>
        <message>
            <source>draft the reverse change</source>
            <translation>起草反向变更</translation>
        </message>
        <message>
            <source>each connection's datasets, and how they were read</source>
            <translation>各连接的数据集及其读取方式</translation>
        </message>
        <message>
            <source>en or zh</source>
            <translation>en 或 zh</translation>
        </message>
        <message>
            <source>every section of a pptx needs a slide number</source>
            <translation>pptx 的每一节都需要幻灯片编号</translation>
        </message>
        <message>
            <source>find any changed, removed or reordered entry</source>
            <translation>查找被修改、删除或调换顺序的条目</translation>
        </message>
        <message>
            <source>forget a word</source>
            <translation>删除一种说法</translation>
        </message>
        <message>
            <source>forget one</source>
            <translation>删除一条</translation>
        </message>
        <message>
            <source>found earlier</source>
            <translation>之前查到的</translation>
        </message>
        <message>
            <source>found in {document}</source>
            <translation>已在《{document}》中找到</translation>
        </message>
        <message>
            <source>from {day}</source>
            <translation>{day}起</translation>
        </message>
        <message>
            <source>give a system that someone uses its name in the policy</source>
            <translation>为有人在用的系统指定它在规则中的名称</translation>
        </message>
        <message>
            <source>give a token, and do not use the browser</source>
            <translation>提供令牌，不使用浏览器</translation>
        </message>
        <message>
            <source>give the variable's name in capitals, and not its value</source>
            <translation>请用大写字母给出变量名，而不是它的值</translation>
        </message>
        <message>
            <source>go back to the usual choice</source>
            <translation>恢复常用选择</translation>
        </message>
        <message>
            <source>go on with the last conversation</source>
            <translation>继续上一次对话</translation>
        </message>
        <message>
            <source>guessed: please check</source>
            <translation>推测的，请核对</translation>
        </message>
        <message>
            <source>hours</source>
            <translation>小时</translation>
        </message>
        <message>
            <source>http://HOST:PORT with no password, or none</source>
            <translation>不含密码的 http://主机:端口，或 none</translation>
        </message>
        <message>
            <source>in a team: this desk's log, not the team's</source>
            <translation>在团队中：使用这台电脑的日志，而非团队的</translation>
        </message>
        <message>
            <source>incomplete</source>
            <translation>不完整</translation>
        </message>
        <message>
            <source>is</source>
            <translation>是</translation>
        </message>
        <message>
            <source>is empty</source>
            <translation>为空</translation>
        </message>
        <message>
            <source>is not</source>
            <translation>不是</translation>
        </message>
        <message>
            <source>is not empty</source>
            <translation>不为空</translation>
        </message>
        <message>
            <source>it answered</source>
            <translation>已应答</translation>
        </message>
        <message>
            <source>it is a large discount</source>
            <translation>折扣较大</translation>
        </message>
        <message>
            <source>it must start with +++ and be under {count:,} characters</source>
            <translation>必须以 +++ 开头，且少于 {count:,} 个字符</translation>
        </message>
        <message>
            <source>it taught the word “{word}”</source>
            <translation>由此学到了说法“{word}”</translation>
        </message>
        <message>
            <source>its columns, first rows, rows left out and unread cells</source>
            <translation>查看其列、前几行、未计入的行和无法读取的单元格</translation>
        </message>
        <message>
            <source>its old and new values, signatures and receipt</source>
            <translation>查看新旧值、签名和回执</translation>
        </message>
        <message>
            <source>its password is asked for, or read from the input</source>
            <translation>密码会提示输入，或从输入读取</translation>
        </message>
        <message>
            <source>its settings must stand between two lines of +++</source>
            <translation>其设置必须位于两行 +++ 之间</translation>
        </message>
        <message>
            <source>leave it out, with --continue, to run the form that is waiting</source>
            <translation>与 --continue 连用时可省略，以运行正在等待的表单</translation>
        </message>
        <message>
            <source>list a server's tools, and what each may do</source>
            <translation>列出服务器的工具及各自的权限</translation>
        </message>
        <message>
            <source>list or choose its data</source>
            <translation>列出或选择其数据</translation>
        </message>
        <message>
            <source>list those that it knows, and those to adopt</source>
            <translation>列出已收录和待收录的系统</translation>
        </message>
        <message>
            <source>listed in {name}</source>
            <translation>已列入{name}</translation>
        </message>
        <message>
            <source>made on first use</source>
            <translation>首次使用时自动创建</translation>
        </message>
        <message>
            <source>made up</source>
            <translation>虚构</translation>
        </message>
        <message>
            <source>make a report of the last answer</source>
            <translation>把上一个回答做成报告</translation>
        </message>
        <message>
            <source>make a workspace from a backup, where there is none</source>
            <translation>在尚无工作区的位置，用备份建立工作区</translation>
        </message>
        <message>
            <source>make each file a dataset again</source>
            <translation>将各文件恢复为单独的数据集</translation>
        </message>
        <message>
            <source>make one dataset of files with the same columns</source>
            <translation>将列相同的文件合并为一个数据集</translation>
        </message>
        <message>
            <source>matches</source>
            <translation>对应</translation>
        </message>
        <message>
            <source>means the column {field}, in {data}</source>
            <translation>指{data}中的{field}列</translation>
        </message>
        <message>
            <source>means {value} ({field}, in {data})</source>
            <translation>指{value}（{data}中的{field}）</translation>
        </message>
        <message>
            <source>minutes</source>
            <translation>分钟</translation>
        </message>
        <message>
            <source>months</source>
            <translation>个月</translation>
        </message>
        <message>
            <source>more than {count:,} files</source>
            <translation>文件超过 {count:,} 个</translation>
        </message>
        <message>
            <source>more than {count:,} records</source>
            <translation>超过 {count:,} 条记录</translation>
        </message>
        <message>
            <source>name a dataset or a field in business words</source>
            <translation>用业务用语为数据集或字段命名</translation>
        </message>
        <message>
            <source>no access</source>
            <translation>无权访问</translation>
        </message>
        <message>
            <source>no answer</source>
            <translation>没有响应</translation>
        </message>
        <message>
            <source>not ({a})</source>
            <translation>不满足（{a}）</translation>
        </message>
        <message>
            <source>not listed in {name}</source>
            <translation>未列入{name}</translation>
        </message>
        <message>
            <source>on or after</source>
            <translation>不早于</translation>
        </message>
        <message>
            <source>on or before</source>
            <translation>不晚于</translation>
        </message>
        <message>
            <source>one of the sample company's people</source>
            <translation>示例公司中的一位成员</translation>
        </message>
        <message>
            <source>only rows where {conditions}</source>
            <translation>仅限{conditions}的记录</translation>
        </message>
        <message>
            <source>only this server</source>
            <translation>仅此服务器</translation>
        </message>
        <message>
            <source>open</source>
            <translation>进行中</translation>
        </message>
        <message>
            <source>open the window, print one JSON line, and exit</source>
            <translation>打开窗口，输出一行 JSON 后退出</translation>
        </message>
        <message>
            <source>optional</source>
            <translation>可选</translation>
        </message>
        <message>
            <source>or {field}</source>
            <translation>或{field}</translation>
        </message>
        <message>
            <source>otherwise their boss</source>
            <translation>默认为其上级</translation>
        </message>
        <message>
            <source>otherwise {a}</source>
            <translation>否则为{a}</translation>
        </message>
        <message>
            <source>overwrite files of the same name</source>
            <translation>覆盖同名文件</translation>
        </message>
        <message>
            <source>please fill in</source>
            <translation>请填写</translation>
        </message>
        <message>
            <source>print every entry as a line of JSON</source>
            <translation>把每个条目输出为一行 JSON</translation>
        </message>
        <message>
            <source>print it as JSON</source>
            <translation>以 JSON 格式输出</translation>
        </message>
        <message>
            <source>print one JSON object</source>
            <translation>输出一个 JSON 对象</translation>
        </message>
        <message>
            <source>print the address, and open no browser</source>
            <translation>只打印地址，不打开浏览器</translation>
        </message>
        <message>
            <source>print the entries in plain words</source>
            <translation>用通俗的语言列出条目</translation>
        </message>
        <message>
            <source>procedures that the assistant follows</source>
            <translation>助手遵循的流程</translation>
        </message>
        <message>
            <source>put a JSON file in force</source>
            <translation>使一个 JSON 文件中的规定生效</translation>
        </message>
        <message>
            <source>read</source>
            <translation>可读取</translation>
        </message>
        <message>
            <source>read and draft</source>
            <translation>可读取和起草</translation>
        </message>
        <message>
            <source>read it again, and remember this for files of its shape</source>
            <translation>重新读取，并为同样结构的文件记住此更正</translation>
        </message>
        <message>
            <source>read this secret from an environment variable each time</source>
            <translation>每次从环境变量读取此机密</translation>
        </message>
        <message>
            <source>recommended</source>
            <translation>推荐</translation>
        </message>
        <message>
            <source>record</source>
            <translation>记录</translation>
        </message>
        <message>
            <source>records</source>
            <translation>记录</translation>
        </message>
        <message>
            <source>remembered</source>
            <translation>已记住的</translation>
        </message>
        <message>
            <source>remove for good the content of the requests and finished drafts that match</source>
            <translation>永久清除符合条件的请求和已结束草稿的内容</translation>
        </message>
        <message>
            <source>remove one, with its secrets</source>
            <translation>移除连接及其机密</translation>
        </message>
        <message>
            <source>rep, manager, executive or a template of your own; by default your own role</source>
            <translation>rep、manager、executive 或您自己的模板；默认为您本人的角色</translation>
        </message>
        <message>
            <source>requests that you accepted or corrected</source>
            <translation>您接受或更正过的请求</translation>
        </message>
        <message>
            <source>return it with a comment</source>
            <translation>附上意见退回</translation>
        </message>
        <message>
            <source>review, sign and undo changes</source>
            <translation>审阅、签署和撤销变更</translation>
        </message>
        <message>
            <source>rows</source>
            <translation>记录</translation>
        </message>
        <message>
            <source>run it again for this period, such as “last quarter”</source>
            <translation>按此期间重新运行，例如“上季度”</translation>
        </message>
        <message>
            <source>run without stopping at the form</source>
            <translation>不在表单处停下，直接运行</translation>
        </message>
        <message>
            <source>say what became of one whose outcome is unknown</source>
            <translation>说明结果未知的草稿实际是否执行</translation>
        </message>
        <message>
            <source>seconds</source>
            <translation>秒</translation>
        </message>
        <message>
            <source>secret</source>
            <translation>机密</translation>
        </message>
        <message>
            <source>see and correct how your files were read</source>
            <translation>查看并更正文件的读取方式</translation>
        </message>
        <message>
            <source>semicolons</source>
            <translation>分号</translation>
        </message>
        <message>
            <source>set a model's price for a million tokens</source>
            <translation>设置模型每百万词元的价格</translation>
        </message>
        <message>
            <source>set the month in which it begins</source>
            <translation>设置财年的起始月份</translation>
        </message>
        <message>
            <source>set the month's limits; with neither, there are none</source>
            <translation>设置每月上限；两项都不填则不设上限</translation>
        </message>
        <message>
            <source>settle how an ambiguous file is read</source>
            <translation>指定有歧义的文件如何读取</translation>
        </message>
        <message>
            <source>show the servers in an mcpServers file</source>
            <translation>显示 mcpServers 文件中的服务器</translation>
        </message>
        <message>
            <source>show them</source>
            <translation>列出全部</translation>
        </message>
        <message>
            <source>shut out a leaver, and pass on what waits for them</source>
            <translation>停用离职成员，并转交等待其处理的事项</translation>
        </message>
        <message>
            <source>sign across desks, through PostgreSQL</source>
            <translation>通过 PostgreSQL 跨电脑签署</translation>
        </message>
        <message>
            <source>sign in again</source>
            <translation>重新登录</translation>
        </message>
        <message>
            <source>sign in, and read what it holds afresh</source>
            <translation>登录并重新读取其内容</translation>
        </message>
        <message>
            <source>sign this desk in</source>
            <translation>让这台电脑登录</translation>
        </message>
        <message>
            <source>sign this desk out, and switch its writing off</source>
            <translation>让这台电脑退出，并关闭其写入</translation>
        </message>
        <message>
            <source>sign your own; it runs if it needs no other signature</source>
            <translation>签署自己的草稿；若无需他人签署即执行</translation>
        </message>
        <message>
            <source>step {number}</source>
            <translation>第 {number} 步的结果</translation>
        </message>
        <message>
            <source>such as {example}</source>
            <translation>例如 {example}</translation>
        </message>
        <message>
            <source>switch tools off, or approve them as writes or as reads</source>
            <translation>停用工具，或批准为写入或只读</translation>
        </message>
        <message>
            <source>tabs</source>
            <translation>制表符</translation>
        </message>
        <message>
            <source>take back your own</source>
            <translation>撤回自己的草稿</translation>
        </message>
        <message>
            <source>teach a word for a field, or for one of its values</source>
            <translation>为某个字段或其取值添加一种说法</translation>
        </message>
        <message>
            <source>that did not work, so I am trying another way</source>
            <translation>未能成功，正在尝试其他方法</translation>
        </message>
        <message>
            <source>the average of {a}</source>
            <translation>{a}的平均值</translation>
        </message>
        <message>
            <source>the change to {count} records in {data}</source>
            <translation>“{data}”中 {count} 条记录的变更</translation>
        </message>
        <message>
            <source>the change to {name} in {data}</source>
            <translation>“{data}”中{name}的变更</translation>
        </message>
        <message>
            <source>the company's</source>
            <translation>公司名称</translation>
        </message>
        <message>
            <source>the correlation of {a} with {b}</source>
            <translation>{a}与{b}的相关系数</translation>
        </message>
        <message>
            <source>the day that periods count from</source>
            <translation>推算期间所依据的日期</translation>
        </message>
        <message>
            <source>the days from {a} to {b}</source>
            <translation>从{a}到{b}的天数</translation>
        </message>
        <message>
            <source>the first person, who adds the others</source>
            <translation>第一位成员，由其添加其他人</translation>
        </message>
        <message>
            <source>the first {count}</source>
            <translation>前{count}项</translation>
        </message>
        <message>
            <source>the folder for its files</source>
            <translation>保存文件的文件夹</translation>
        </message>
        <message>
            <source>the highest {a}</source>
            <translation>{a}的最大值</translation>
        </message>
        <message>
            <source>the hours from {a} to {b}</source>
            <translation>从{a}到{b}的小时数</translation>
        </message>
        <message>
            <source>the lowest {a}</source>
            <translation>{a}的最小值</translation>
        </message>
        <message>
            <source>the mail to {name}</source>
            <translation>发给 {name} 的邮件</translation>
        </message>
        <message>
            <source>the median of {a}</source>
            <translation>{a}的中位数</translation>
        </message>
        <message>
            <source>the minutes from {a} to {b}</source>
            <translation>从{a}到{b}的分钟数</translation>
        </message>
        <message>
            <source>the month of {a}</source>
            <translation>{a}的月份</translation>
        </message>
        <message>
            <source>the next value of {a}</source>
            <translation>{a}的下一个值</translation>
        </message>
        <message>
            <source>the number of rows</source>
            <translation>行数</translation>
        </message>
        <message>
            <source>the number of rows where {a}</source>
            <translation>满足{a}的行数</translation>
        </message>
        <message>
            <source>the number of {a} values</source>
            <translation>{a}的个数</translation>
        </message>
        <message>
            <source>the position</source>
            <translation>序号</translation>
        </message>
        <message>
            <source>the previous value of {a}</source>
            <translation>{a}的上一个值</translation>
        </message>
        <message>
            <source>the quarter of {a}</source>
            <translation>{a}的季度</translation>
        </message>
        <message>
            <source>the rank</source>
            <translation>排名</translation>
        </message>
        <message>
            <source>the seconds from {a} to {b}</source>
            <translation>从{a}到{b}的秒数</translation>
        </message>
        <message>
            <source>the standard deviation of {a}</source>
            <translation>{a}的标准差</translation>
        </message>
        <message>
            <source>the systems that can be connected, and their settings</source>
            <translation>可连接的系统及其设置</translation>
        </message>
        <message>
            <source>the tools of MCP servers</source>
            <translation>MCP 服务器的工具</translation>
        </message>
        <message>
            <source>the total of {a}</source>
            <translation>{a}的合计</translation>
        </message>
        <message>
            <source>the year of {a}</source>
            <translation>{a}的年份</translation>
        </message>
        <message>
            <source>the {a} of {b}</source>
            <translation>{b}的 {a}</translation>
        </message>
        <message>
            <source>the {b} of {a}</source>
            <translation>{a}的 {b}</translation>
        </message>
        <message>
            <source>the {d}s from {c} to {a}</source>
            <translation>从{c}到{a}的间隔（以 {d} 计）</translation>
        </message>
        <message>
            <source>to someone outside {domains}</source>
            <translation>发往 {domains} 之外</translation>
        </message>
        <message>
            <source>tokens and cost</source>
            <translation>词元用量和费用</translation>
        </message>
        <message>
            <source>true or false (1 or 0)</source>
            <translation>true 或 false（1 或 0）</translation>
        </message>
        <message>
            <source>up to {day}</source>
            <translation>截至{day}</translation>
        </message>
        <message>
            <source>use this earlier report instead of the last answer</source>
            <translation>使用这份已有的报告，而非上一个回答</translation>
        </message>
        <message>
            <source>usual choice</source>
            <translation>默认选项</translation>
        </message>
        <message>
            <source>weeks</source>
            <translation>周</translation>
        </message>
        <message>
            <source>where the team store is gone for good</source>
            <translation>用于团队库已永久停用的情况</translation>
        </message>
        <message>
            <source>who may read, draft and sign what</source>
            <translation>谁可以读取、起草和签署什么</translation>
        </message>
        <message>
            <source>who this desk is signed in as</source>
            <translation>这台电脑当前的登录身份</translation>
        </message>
        <message>
            <source>with the further conditions on the form</source>
            <translation>另有条件，见表单</translation>
        </message>
        <message>
            <source>write a dataset out, with its signed changes</source>
            <translation>导出一项数据，包含已签署的变更</translation>
        </message>
        <message>
            <source>write it as KEY=VALUE</source>
            <translation>请写成 KEY=VALUE</translation>
        </message>
        <message>
            <source>write them as a fine-tuning set</source>
            <translation>导出为训练示例</translation>
        </message>
        <message>
            <source>you chose</source>
            <translation>您选的</translation>
        </message>
        <message>
            <source>you said</source>
            <translation>您说的</translation>
        </message>
        <message>
            <source>your access</source>
            <translation>您的权限</translation>
        </message>
        <message>
            <source>your own words for things, and the fiscal year</source>
            <translation>您的自定义说法和财年</translation>
        </message>
        <message>
            <source>yours, and those sent to you</source>
            <translation>您的草稿，以及发给您的草稿</translation>
        </message>
        <message>
            <source>{asked} is outside your access.</source>
            <translation>{asked}不在您的权限范围内。</translation>
        </message>
        <message>
            <source>{a} (highest first)</source>
            <translation>{a}（从高到低）</translation>
        </message>
        <message>
            <source>{a} (lowest first)</source>
            <translation>{a}（从低到高）</translation>
        </message>
        <message>
            <source>{a} (or {b} if empty)</source>
            <translation>{a}（为空时取{b}）</translation>
        </message>
        <message>
            <source>{a} (unless it is {b})</source>
            <translation>{a}（等于{b}时留空）</translation>
        </message>
        <message>
            <source>{a} and {b}</source>
            <translation>{a} 且 {b}</translation>
        </message>
        <message>
            <source>{a} as a whole number</source>
            <translation>{a}取整</translation>
        </message>
        <message>
            <source>{a} contains {b}</source>
            <translation>{a}包含{b}</translation>
        </message>
        <message>
            <source>{a} does not match {b}</source>
            <translation>{a}不匹配{b}</translation>
        </message>
        <message>
            <source>{a} finds a row</source>
            <translation>{a}中有记录</translation>
        </message>
        <message>
            <source>{a} finds no row</source>
            <translation>{a}中没有记录</translation>
        </message>
        <message>
            <source>{a} for each {b}</source>
            <translation>每个{b}的{a}</translation>
        </message>
        <message>
            <source>{a} if {b}</source>
            <translation>若{b}则为{a}</translation>
        </message>
        <message>
            <source>{a} in capitals</source>
            <translation>{a}的大写形式</translation>
        </message>
        <message>
            <source>{a} in order of {b}</source>
            <translation>按{b}排序的{a}</translation>
        </message>
        <message>
            <source>{a} in small letters</source>
            <translation>{a}的小写形式</translation>
        </message>
        <message>
            <source>{a} is above {b}</source>
            <translation>{a}大于{b}</translation>
        </message>
        <message>
            <source>{a} is at least {b}</source>
            <translation>{a}不小于{b}</translation>
        </message>
        <message>
            <source>{a} is at most {b}</source>
            <translation>{a}不大于{b}</translation>
        </message>
        <message>
            <source>{a} is below {b}</source>
            <translation>{a}小于{b}</translation>
        </message>
        <message>
            <source>{a} is empty</source>
            <translation>{a}为空</translation>
        </message>
        <message>
            <source>{a} is from {c} to {d}</source>
            <translation>{a}介于{c}和{d}之间</translation>
        </message>
        <message>
            <source>{a} is none of {b}</source>
            <translation>{a}不是{b}中的任何一个</translation>
        </message>
        <message>
            <source>{a} is not empty</source>
            <translation>{a}不为空</translation>
        </message>
        <message>
            <source>{a} is not {b}</source>
            <translation>{a}不等于{b}</translation>
        </message>
        <message>
            <source>{a} is one of {b}</source>
            <translation>{a}是{b}之一</translation>
        </message>
        <message>
            <source>{a} is {b}</source>
            <translation>{a}等于{b}</translation>
        </message>
        <message>
            <source>{a} matches {b}</source>
            <translation>{a}匹配{b}</translation>
        </message>
        <message>
            <source>{a} or {b}</source>
            <translation>{a} 或 {b}</translation>
        </message>
        <message>
            <source>{a} over all lines</source>
            <translation>全部结果行的{a}</translation>
        </message>
        <message>
            <source>{a} where {b}</source>
            <translation>{a}（仅限{b}）</translation>
        </message>
        <message>
            <source>{a} within each {b}</source>
            <translation>每个{b}内的{a}</translation>
        </message>
        <message>
            <source>{a} written as {b}</source>
            <translation>{a}（格式为{b}）</translation>
        </message>
        <message>
            <source>{a}, rounded</source>
            <translation>{a}（四舍五入）</translation>
        </message>
        <message>
            <source>{a}, rounded to {b} decimals</source>
            <translation>{a}（四舍五入到 {b} 位小数）</translation>
        </message>
        <message>
            <source>{a}, running in order of {b}</source>
            <translation>{a}（按{b}的顺序累计）</translation>
        </message>
        <message>
            <source>{connection} · {dataset}: {count:,} rows</source>
            <translation>{connection} · {dataset}：{count:,} 行</translation>
        </message>
        <message>
            <source>{count:,} KB</source>
            <translation>{count:,} KB</translation>
        </message>
        <message>
            <source>{count:,} MB are free.</source>
            <translation>可用空间 {count:,} MB。</translation>
        </message>
        <message>
            <source>{count:,} cells in {field} could not be read, and count as empty.</source>
            <translation>{field}中有 {count:,} 个单元格无法读取，按空值处理。</translation>
        </message>
        <message>
            <source>{count:,} chosen: {names}</source>
            <translation>已选 {count:,} 项：{names}</translation>
        </message>
        <message>
            <source>{count:,} could not be read</source>
            <translation>{count:,} 个无法读取</translation>
        </message>
        <message>
            <source>{count:,} different</source>
            <translation>{count:,} 个不同值</translation>
        </message>
        <message>
            <source>{count:,} files are read as one. {field} names the file of each row.</source>
            <translation>{count:,} 个文件已合并读取。{field} 标明每一行来自哪个文件。</translation>
        </message>
        <message>
            <source>{count:,} formulas have no saved result. Open the workbook, save it and add it again.</source>
            <translation>有 {count:,} 个公式未保存计算结果。请打开工作簿，保存后重新添加。</translation>
        </message>
        <message>
            <source>{count:,} more. Search to find them.</source>
            <translation>还有 {count:,} 个，可通过搜索查找。</translation>
        </message>
        <message>
            <source>{count:,} of {total:,} chosen. Fewer are quicker to read, and easier to tell apart.</source>
            <translation>已选 {count:,} 项，共 {total:,} 项。选得越少，读取越快，也越容易区分。</translation>
        </message>
        <message>
            <source>{count:,} records are called “{name}”. Which one do you mean?</source>
            <translation>有 {count:,} 条记录名为“{name}”。您指的是哪一条？</translation>
        </message>
        <message>
            <source>{count:,} records match, and one draft can change at most {most:,}.</source>
            <translation>有 {count:,} 条记录符合条件，而一份草稿最多只能修改 {most:,} 条。</translation>
        </message>
        <message>
            <source>{count:,} rows are hidden in the workbook, and are counted.</source>
            <translation>工作簿中有 {count:,} 行是隐藏的，也已计入。</translation>
        </message>
        <message>
            <source>{count:,} rows have no match in “{name}”.</source>
            <translation>有 {count:,} 行在“{name}”中没有匹配项。</translation>
        </message>
        <message>
            <source>{count:,} rows have no {field} and are left out.</source>
            <translation>有 {count:,} 行没有{field}，未计入。</translation>
        </message>
        <message>
            <source>{count:,} rows of “{name}” have no match in “{other}”.</source>
            <translation>“{name}”中有 {count:,} 行在“{other}”中没有匹配项。</translation>
        </message>
        <message>
            <source>{count:,} rows read</source>
            <translation>已读取 {count:,} 行</translation>
        </message>
        <message>
            <source>{count:,} rows so far</source>
            <translation>已读取 {count:,} 行</translation>
        </message>
        <message>
            <source>{count:,} total rows were left out.</source>
            <translation>已排除 {count:,} 个合计行。</translation>
        </message>
        <message>
            <source>{count} steps</source>
            <translation>{count}个步骤</translation>
        </message>
        <message>
            <source>{count} {things}{where}</source>
            <translation>{where}{things}共 {count} 项</translation>
        </message>
        <message>
            <source>{dataset}: {count:,} rows</source>
            <translation>{dataset}：{count:,} 行</translation>
        </message>
        <message>
            <source>{data} (as a whole)</source>
            <translation>{data}（整体）</translation>
        </message>
        <message>
            <source>{done} of {count} records were changed and read back. For the others: {reasons}</source>
            <translation>{count} 条记录中有 {done} 条已修改并回读核对。其余记录：{reasons}</translation>
        </message>
        <message>
            <source>{done} of {whole}</source>
            <translation>{done} / {whole}</translation>
        </message>
        <message>
            <source>{field} (Enter for none): </source>
            <translation>{field}（没有则按回车）：</translation>
        </message>
        <message>
            <source>{field} (optional)</source>
            <translation>{field}（可选）</translation>
        </message>
        <message>
            <source>{field} above {amount}</source>
            <translation>{field}超过 {amount}</translation>
        </message>
        <message>
            <source>{field} adds up the months, and was left out.</source>
            <translation>{field}是各月的合计，已排除。</translation>
        </message>
        <message>
            <source>{field} belongs to “{other}”, and would be counted once for each row here.</source>
            <translation>{field}属于“{other}”，在这里会按每一行重复计算。</translation>
        </message>
        <message>
            <source>{field} can have at most {count} decimal places.</source>
            <translation>{field}最多保留 {count} 位小数。</translation>
        </message>
        <message>
            <source>{field} can hold at most {count:,} characters.</source>
            <translation>{field}最多只能有 {count:,} 个字符。</translation>
        </message>
        <message>
            <source>{field} cannot be changed.</source>
            <translation>{field}不能修改。</translation>
        </message>
        <message>
            <source>{field} cannot be empty.</source>
            <translation>{field}不能为空。</translation>
        </message>
        <message>
            <source>{field} cannot be less than 0.</source>
            <translation>{field}不能小于 0。</translation>
        </message>
        <message>
            <source>{field} cannot be less than {bound}.</source>
            <translation>{field}不能小于 {bound}。</translation>
        </message>
        <message>
            <source>{field} cannot be linked to {other}: no values match, or {other} has some more than once.</source>
            <translation>无法把{field}关联到{other}：没有相同的值，或{other}中有重复的值。</translation>
        </message>
        <message>
            <source>{field} cannot be more than {bound}.</source>
            <translation>{field}不能大于 {bound}。</translation>
        </message>
        <message>
            <source>{field} cannot be set on a new record.</source>
            <translation>新建记录时不能设置{field}。</translation>
        </message>
        <message>
            <source>{field} cannot be worked out here.</source>
            <translation>此处无法计算{field}。</translation>
        </message>
        <message>
            <source>{field} cannot take that value.</source>
            <translation>{field}不能使用该值。</translation>
        </message>
        <message>
            <source>{field} counts by the day as written. Its time of day is kept in {other}.</source>
            <translation>{field}按所写的日期统计，具体时间保留在{other}中。</translation>
        </message>
        <message>
            <source>{field} does not add up, so it cannot be shared out or divided.</source>
            <translation>{field}不能相加，因此无法计算占比或相除。</translation>
        </message>
        <message>
            <source>{field} does not fit the tool: {reason}.</source>
            <translation>{field}不符合该工具的要求：{reason}。</translation>
        </message>
        <message>
            <source>{field} does not hold dates.</source>
            <translation>{field}不是日期字段。</translation>
        </message>
        <message>
            <source>{field} does not hold numbers, so it can only be counted.</source>
            <translation>{field}不是数字，只能计数。</translation>
        </message>
        <message>
            <source>{field} does not hold the same kind of value in “{file}” and “{other}”. Correct how one was read.</source>
            <translation>{field} 在“{file}”和“{other}”中的值类型不同。请更正其中一个的读取方式。</translation>
        </message>
        <message>
            <source>{field} holds a character that cannot be stored.</source>
            <translation>{field}中含有无法保存的字符。</translation>
        </message>
        <message>
            <source>{field} in {source}</source>
            <translation>{source}中的{field}</translation>
        </message>
        <message>
            <source>{field} is in several currencies, which are not converted.</source>
            <translation>{field}含有多种货币，未作换算。</translation>
        </message>
        <message>
            <source>{field} is in {unit} in “{file}” and in {their_unit} in “{other}”, which do not add up.</source>
            <translation>{field} 在“{file}”中的单位是 {unit}，在“{other}”中是 {their_unit}，无法相加。</translation>
        </message>
        <message>
            <source>{field} is kept on each record's first month only.</source>
            <translation>{field}只保留在每条记录的第一个月。</translation>
        </message>
        <message>
            <source>{field} is not marked as a percentage, so I took it to hold fractions.</source>
            <translation>{field}未标记为百分比，因此我按小数来理解。</translation>
        </message>
        <message>
            <source>{field} is not {value} for “{name}”.</source>
            <translation>“{name}”的{field}不是{value}。</translation>
        </message>
        <message>
            <source>{field} is shown in {unit}, but these rows are in {names}, and are not converted.</source>
            <translation>{field}以 {unit} 显示，但这些行的币种是 {names}，且未经换算。</translation>
        </message>
        <message>
            <source>{field} is worked out by its own system, and can only be shown as it is defined there.</source>
            <translation>{field}由所在系统计算，只能按该系统的定义显示。</translation>
        </message>
        <message>
            <source>{field} is worked out by its own system, which cannot apply this condition on {other}.</source>
            <translation>{field}由其所在系统计算，该系统无法对{other}应用此条件。</translation>
        </message>
        <message>
            <source>{field} is worked out by its system, and can only be read as it is.</source>
            <translation>{field}由所在系统计算，只能原样读取。</translation>
        </message>
        <message>
            <source>{field} is worked out by its system, so single rows cannot be picked by it.</source>
            <translation>{field}由所在系统计算，因此不能用它筛选单条记录。</translation>
        </message>
        <message>
            <source>{field} mixes currencies ({names}), which are not converted. Filter or group by {other}.</source>
            <translation>{field}含有多种货币（{names}），未作换算。请按{other}筛选或分组。</translation>
        </message>
        <message>
            <source>{field} mixes currencies here ({names}), which are not converted. Ask for one at a time.</source>
            <translation>这里的{field}包含多种货币（{names}），且不作换算。请每次只问一种货币。</translation>
        </message>
        <message>
            <source>{field} must be one line.</source>
            <translation>{field}只能有一行。</translation>
        </message>
        <message>
            <source>{field} must be written as JSON.</source>
            <translation>{field}必须写成 JSON。</translation>
        </message>
        <message>
            <source>{field} needs a date, and “{value}” is not one.</source>
            <translation>{field}需要填写日期，而“{value}”不是日期。</translation>
        </message>
        <message>
            <source>{field} needs a number, and “{value}” is not one.</source>
            <translation>{field}需要填写数字，而“{value}”不是数字。</translation>
        </message>
        <message>
            <source>{field} needs both ends of its range.</source>
            <translation>{field}的范围需要填写两端。</translation>
        </message>
        <message>
            <source>{field} of these records, in all: {total}.</source>
            <translation>这些记录的{field}合计：{total}。</translation>
        </message>
        <message>
            <source>{field} of {name}</source>
            <translation>{name}的{field}</translation>
        </message>
        <message>
            <source>{field}, as a map</source>
            <translation>{field}地图</translation>
        </message>
        <message>
            <source>{field}, from</source>
            <translation>{field}下限</translation>
        </message>
        <message>
            <source>{field}, up to</source>
            <translation>{field}上限</translation>
        </message>
        <message>
            <source>{field}:</source>
            <translation>{field}：</translation>
        </message>
        <message>
            <source>{field}: </source>
            <translation>{field}：</translation>
        </message>
        <message>
            <source>{field}: {values}</source>
            <translation>{field}：{values}</translation>
        </message>
        <message>
            <source>{figure} before</source>
            <translation>对比期{figure}</translation>
        </message>
        <message>
            <source>{figure} by month{when}</source>
            <translation>{when}每月的{figure}</translation>
        </message>
        <message>
            <source>{figure} by {groups}</source>
            <translation>各{groups}的{figure}</translation>
        </message>
        <message>
            <source>{figure} by {group}{when}</source>
            <translation>{when}各{group}的{figure}</translation>
        </message>
        <message>
            <source>{figure} is worked out by its system for each group and for all, so shares may not add up to 100%.</source>
            <translation>{figure}由所在系统分别按各分组和总体计算，因此占比之和可能不是 100%。</translation>
        </message>
        <message>
            <source>{figure} per {thing}</source>
            <translation>每{thing}的{figure}</translation>
        </message>
        <message>
            <source>{figure}, together</source>
            <translation>{figure}合计</translation>
        </message>
        <message>
            <source>{figure}, {pair}: {value}.</source>
            <translation>{figure}，{pair}：{value}。</translation>
        </message>
        <message>
            <source>{figure}: {value}.</source>
            <translation>{figure}为 {value}。</translation>
        </message>
        <message>
            <source>{figure}{scope} cannot be worked out: the rows have no such values.</source>
            <translation>无法计算{scope}{figure}：相关记录中没有这类值。</translation>
        </message>
        <message>
            <source>{figure}{scope}: {value} together.</source>
            <translation>{scope}{figure}合计为 {value}。</translation>
        </message>
        <message>
            <source>{figure}{scope}: {value}, against {before} in {period}: {moved}.</source>
            <translation>{scope}{figure}为 {value}，{period}为 {before}，变化 {moved}。</translation>
        </message>
        <message>
            <source>{figure}{scope}: {value}, which is {share} of the target of {goal}.</source>
            <translation>{scope}{figure}为 {value}，目标为 {goal}，达成率 {share}。</translation>
        </message>
        <message>
            <source>{figure}{scope}: {value}.</source>
            <translation>{scope}{figure}为 {value}。</translation>
        </message>
        <message>
            <source>{file} is damaged.</source>
            <translation>{file} 已损坏。</translation>
        </message>
        <message>
            <source>{file} is not a model file.</source>
            <translation>{file} 不是模型文件。</translation>
        </message>
        <message>
            <source>{file}, line {number}</source>
            <translation>{file}，第 {number} 行</translation>
        </message>
        <message>
            <source>{first} against {second}</source>
            <translation>{first}相比{second}</translation>
        </message>
        <message>
            <source>{first}, with {figure} of {value} in all.</source>
            <translation>{first}，{figure}合计 {value}。</translation>
        </message>
        <message>
            <source>{first}, worth {value}.</source>
            <translation>{first}，价值 {value}。</translation>
        </message>
        <message>
            <source>{first}.</source>
            <translation>{first}。</translation>
        </message>
        <message>
            <source>{formula} ÷ the same for all groups</source>
            <translation>{formula} ÷ 所有分组的总计</translation>
        </message>
        <message>
            <source>{formula}, added up over the rows shown</source>
            <translation>{formula}，按显示的行合计</translation>
        </message>
        <message>
            <source>{formula}: (later − earlier) ÷ earlier</source>
            <translation>{formula}：（本期 − 对比期）÷ 对比期</translation>
        </message>
        <message>
            <source>{formula}: ({first} − {second}) ÷ {second}</source>
            <translation>{formula}：（{first} − {second}）÷ {second}</translation>
        </message>
        <message>
            <source>{formula}: later − earlier</source>
            <translation>{formula}：本期 − 对比期</translation>
        </message>
        <message>
            <source>{formula}: {first} − {second}</source>
            <translation>{formula}：{first} − {second}</translation>
        </message>
        <message>
            <source>{heading}, page {page}</source>
            <translation>{heading}，第 {page} 页</translation>
        </message>
        <message>
            <source>{host} could not be reached through this computer's proxy.</source>
            <translation>无法通过本机的代理连接 {host}。</translation>
        </message>
        <message>
            <source>{host} could not be reached.</source>
            <translation>无法连接 {host}。</translation>
        </message>
        <message>
            <source>{host} did not hand out {name}.</source>
            <translation>{host} 未提供 {name} 的下载。</translation>
        </message>
        <message>
            <source>{host} does not offer encryption, so nothing was sent.</source>
            <translation>{host} 不提供加密，因此未发送任何内容。</translation>
        </message>
        <message>
            <source>{host} took too long to answer.</source>
            <translation>{host} 长时间没有响应。</translation>
        </message>
        <message>
            <source>{line}; cost {cost:,.4f}</source>
            <translation>{line}；费用 {cost:,.4f}</translation>
        </message>
        <message>
            <source>{link}. Some spellings differ, such as “{ours}” and “{theirs}”: the form asks before matching them.</source>
            <translation>{link}。部分写法不同，例如“{ours}”和“{theirs}”：匹配前表单会先询问。</translation>
        </message>
        <message>
            <source>{names} and {count:,} more</source>
            <translation>{names}等，另有 {count:,} 个</translation>
        </message>
        <message>
            <source>{name} ({title})</source>
            <translation>{name}（{title}）</translation>
        </message>
        <message>
            <source>{name} answered with a web page or something else that is not data.</source>
            <translation>{name} 返回的是网页或其他不是数据的内容。</translation>
        </message>
        <message>
            <source>{name} answers, but did not fill in a request form, which Countersign needs.</source>
            <translation>{name} 能够响应，但未能填写请求表单，而 Countersign 需要这项能力。</translation>
        </message>
        <message>
            <source>{name} asks for more than a password, which Countersign cannot give.</source>
            <translation>{name} 除密码外还要求其他验证，Countersign 无法提供。</translation>
        </message>
        <message>
            <source>{name} asks for your signature.</source>
            <translation>{name}请您签署。</translation>
        </message>
        <message>
            <source>{name} cannot post in {channel}.</source>
            <translation>{name} 无法在 {channel} 中发布消息。</translation>
        </message>
        <message>
            <source>{name} could not be reached, or did not answer as a mail server.</source>
            <translation>无法连接 {name}，或它的应答不像邮件服务器。</translation>
        </message>
        <message>
            <source>{name} could not do this.</source>
            <translation>{name} 未能完成此操作。</translation>
        </message>
        <message>
            <source>{name} did not find this semantic model, or does not let you query it.</source>
            <translation>{name} 找不到此语义模型，或不允许您查询它。</translation>
        </message>
        <message>
            <source>{name} does not allow this for your account.</source>
            <translation>{name} 不允许您的账号进行此操作。</translation>
        </message>
        <message>
            <source>{name} does not offer encryption, so nothing was sent.</source>
            <translation>{name} 不提供加密，因此没有发送任何内容。</translation>
        </message>
        <message>
            <source>{name} does not take a sign-in with a password.</source>
            <translation>{name} 不接受密码登录。</translation>
        </message>
        <message>
            <source>{name} export</source>
            <translation>{name} 导出</translation>
        </message>
        <message>
            <source>{name} gave an answer that Countersign does not understand.</source>
            <translation>{name} 返回的内容 Countersign 无法理解。</translation>
        </message>
        <message>
            <source>{name} has no data called “{data}” that you may read.</source>
            <translation>{name} 中没有您可读取的名为“{data}”的数据。</translation>
        </message>
        <message>
            <source>{name} has used up the requests that your organisation is allowed for now.</source>
            <translation>{name} 已用完贵组织当前的请求额度。</translation>
        </message>
        <message>
            <source>{name} is already being downloaded.</source>
            <translation>{name} 已在下载中。</translation>
        </message>
        <message>
            <source>{name} is busy, trying again ({attempt} of {tries})</source>
            <translation>{name} 正忙，正在重试（第 {attempt} 次，共 {tries} 次）</translation>
        </message>
        <message>
            <source>{name} is in use, because it was set for Countersign when it started.</source>
            <translation>正在使用 {name}，因为 Countersign 启动时指定了它。</translation>
        </message>
        <message>
            <source>{name} is larger than {size:.0f} MB</source>
            <translation>{name} 超过 {size:.0f} MB</translation>
        </message>
        <message>
            <source>{name} is not able to answer at the moment.</source>
            <translation>{name} 暂时无法响应。</translation>
        </message>
        <message>
            <source>{name} is not taking mail at the moment.</source>
            <translation>{name} 暂时不接收邮件。</translation>
        </message>
        <message>
            <source>{name} is not working at the moment.</source>
            <translation>{name} 目前无法工作。</translation>
        </message>
        <message>
            <source>{name} is slow, trying again ({attempt} of {tries})</source>
            <translation>{name} 响应较慢，正在重试（第 {attempt} 次，共 {tries} 次）</translation>
        </message>
        <message>
            <source>{name} is there already. Choose it by its full name to replace it.</source>
            <translation>{name} 已存在。如需替换，请选择其完整文件名。</translation>
        </message>
        <message>
            <source>{name} is too busy to answer.</source>
            <translation>{name} 太忙，无法响应。</translation>
        </message>
        <message>
            <source>{name} no longer takes messages at the saved address.</source>
            <translation>{name} 不再通过已保存的地址接收消息。</translation>
        </message>
        <message>
            <source>{name} pointed to another address ({host}), and your sign-in is never sent elsewhere.</source>
            <translation>{name} 指向了另一个地址（{host}），而您的登录信息绝不会发往别处。</translation>
        </message>
        <message>
            <source>{name} refused the address {address}, so the mail went to nobody.</source>
            <translation>{name} 拒绝了地址 {address}，因此邮件没有发给任何人。</translation>
        </message>
        <message>
            <source>{name} refused the connection.</source>
            <translation>{name} 拒绝了连接。</translation>
        </message>
        <message>
            <source>{name} refused this.</source>
            <translation>{name} 拒绝了此操作。</translation>
        </message>
        <message>
            <source>{name} signs from {first} to {last}</source>
            <translation>{first}至{last}由{name}代签</translation>
        </message>
        <message>
            <source>{name} ties with the last one shown.</source>
            <translation>{name}与显示的最后一名并列。</translation>
        </message>
        <message>
            <source>{name} took more than {seconds:g} seconds, so the reading was stopped.</source>
            <translation>{name} 超过 {seconds:g} 秒仍未完成，读取已停止。</translation>
        </message>
        <message>
            <source>{name} took too long over this.</source>
            <translation>{name} 处理此请求耗时过长。</translation>
        </message>
        <message>
            <source>{name} will not list this model's columns and measures for your account.</source>
            <translation>{name} 不向您的账户列出此模型的列和度量值。</translation>
        </message>
        <message>
            <source>{name} works. Nothing leaves this computer.</source>
            <translation>{name} 可以正常使用。任何数据都不会离开本机。</translation>
        </message>
        <message>
            <source>{name} works. Your requests and the data they need are sent to {host}.</source>
            <translation>{name} 可以正常使用。您的请求及其所需的数据会发送到 {host}。</translation>
        </message>
        <message>
            <source>{name} · 1 passage</source>
            <translation>{name} · 1 个段落</translation>
        </message>
        <message>
            <source>{name} · not connected to the team</source>
            <translation>{name} · 未连接到团队</translation>
        </message>
        <message>
            <source>{name} · {count:,} passages</source>
            <translation>{name} · {count:,} 个段落</translation>
        </message>
        <message>
            <source>{name} · {facts} (from {count} matching record).</source>
            <translation>{name} · {facts}（来自 {count} 条符合条件的记录）。</translation>
        </message>
        <message>
            <source>{name} · {facts} (the first of {count} matching records).</source>
            <translation>{name} · {facts}（{count} 条符合条件的记录中的第一条）。</translation>
        </message>
        <message>
            <source>{name} · {first}.</source>
            <translation>{name} · {first}。</translation>
        </message>
        <message>
            <source>{number} (not checked)</source>
            <translation>{number}（未经核实）</translation>
        </message>
        <message>
            <source>{pages} and {count:,} more</source>
            <translation>{pages} 及另外 {count:,}</translation>
        </message>
        <message>
            <source>{path} could not be written.</source>
            <translation>无法写入 {path}。</translation>
        </message>
        <message>
            <source>{path} exists, and has not been touched.</source>
            <translation>{path} 已存在，未作改动。</translation>
        </message>
        <message>
            <source>{path}, which “{key}” names in the central policy, cannot be read ({detail}).</source>
            <translation>无法读取集中策略中“{key}”指定的 {path}（{detail}）。</translation>
        </message>
        <message>
            <source>{period} so far</source>
            <translation>{period}至今</translation>
        </message>
        <message>
            <source>{period}, as of the day it runs</source>
            <translation>{period}，以运行当天为准</translation>
        </message>
        <message>
            <source>{period}, by {field}</source>
            <translation>{period}，按{field}</translation>
        </message>
        <message>
            <source>{person} checked, and it did not go through.</source>
            <translation>{person}已核实：并未执行。</translation>
        </message>
        <message>
            <source>{person} checked, and it went through.</source>
            <translation>{person}已核实：执行成功。</translation>
        </message>
        <message>
            <source>{place}: chosen</source>
            <translation>{place}：已选择</translation>
        </message>
        <message>
            <source>{place}: left out</source>
            <translation>{place}：已排除</translation>
        </message>
        <message>
            <source>{place}: not in your data</source>
            <translation>{place}：您的数据中没有</translation>
        </message>
        <message>
            <source>{signers}, because {reason}</source>
            <translation>{signers}，因为{reason}</translation>
        </message>
        <message>
            <source>{signer} signs too, because {reasons}.</source>
            <translation>还需{signer}会签，因为{reasons}。</translation>
        </message>
        <message>
            <source>{size:.0f} MB</source>
            <translation>{size:.0f} MB</translation>
        </message>
        <message>
            <source>{size:.1f} GB</source>
            <translation>{size:.1f} GB</translation>
        </message>
        <message>
            <source>{source} cannot send attachments.</source>
            <translation>{source}无法发送附件。</translation>
        </message>
        <message>
            <source>{source} did not confirm this. Check there before trying again.</source>
            <translation>{source}未确认此操作。重试前请先到该系统核实。</translation>
        </message>
        <message>
            <source>{source} is no longer connected.</source>
            <translation>{source}已断开连接。</translation>
        </message>
        <message>
            <source>{source} reported a failure.</source>
            <translation>{source}报告操作失败。</translation>
        </message>
        <message>
            <source>{source} · only the rows that you have access to</source>
            <translation>{source} · 仅限您有权查看的行</translation>
        </message>
        <message>
            <source>{source} · {rows:,} rows · {columns:,} columns</source>
            <translation>{source} · {rows:,} 行 · {columns:,} 列</translation>
        </message>
        <message>
            <source>{state} {things}</source>
            <translation>{state}的{things}</translation>
        </message>
        <message>
            <source>{steps}, with a warning</source>
            <translation>{steps}，有警告</translation>
        </message>
        <message>
            <source>{system} has no secret called “{name}”.</source>
            <translation>{system} 没有名为“{name}”的机密。</translation>
        </message>
        <message>
            <source>{system} has no setting called “{name}”.</source>
            <translation>{system}没有名为“{name}”的设置。</translation>
        </message>
        <message>
            <source>{things} with {figure}</source>
            <translation>{things}（{figure}）</translation>
        </message>
        <message>
            <source>{title} (the first {shown} of {count:,})</source>
            <translation>{title}（共{count:,}项，显示前{shown}项）</translation>
        </message>
        <message>
            <source>{title}, pinned</source>
            <translation>{title}，已置顶</translation>
        </message>
        <message>
            <source>{title}, the first {count}</source>
            <translation>{title}（前 {count} 项）</translation>
        </message>
        <message>
            <source>{title}{scope}, highest first: {list}.</source>
            <translation>{scope}{title}，从高到低依次为：{list}。</translation>
        </message>
        <message>
            <source>{title}{scope}, lowest first: {list}.</source>
            <translation>{scope}{title}，从低到高依次为：{list}。</translation>
        </message>
        <message>
            <source>{title}{scope}:</source>
            <translation>{scope}{title}：</translation>
        </message>
        <message>
            <source>{title}{scope}: no group has such a figure.</source>
            <translation>{scope}{title}：所有分组都没有该数值。</translation>
        </message>
        <message>
            <source>{title}{scope}: the highest is {first}.</source>
            <translation>{scope}{title}中，最高的是{first}。</translation>
        </message>
        <message>
            <source>{title}{scope}: the highest is {highest}, and the lowest {lowest}.</source>
            <translation>{scope}{title}中，最高的是{highest}，最低的是{lowest}。</translation>
        </message>
        <message>
            <source>{title}{scope}: the lowest is {first}.</source>
            <translation>{scope}{title}中，最低的是{first}。</translation>
        </message>
        <message>
            <source>{title}{scope}: {list}.</source>
            <translation>{scope}{title}：{list}。</translation>
        </message>
        <message>
            <source>{tokens} · cost {cost}</source>
            <translation>{tokens} · 费用 {cost}</translation>
        </message>
        <message>
            <source>{top} ÷ {bottom}</source>
            <translation>{top} ÷ {bottom}</translation>
        </message>
        <message>
            <source>{value} has three decimals</source>
            <translation>{value} 有三位小数</translation>
        </message>
        <message>
            <source>{value} is the whole number {number}</source>
            <translation>{value} 是整数 {number}</translation>
        </message>
        <message>
            <source>{year}</source>
            <translation>{year}年</translation>
        </message>
        <message>
            <source>“{choice}” cannot be corrected.</source>
            <translation>无法更正“{choice}”。</translation>
        </message>
        <message>
            <source>“{data}” could not be read.</source>
            <translation>无法读取“{data}”。</translation>
        </message>
        <message>
            <source>“{field}” holds no amount.</source>
            <translation>“{field}”中没有金额。</translation>
        </message>
        <message>
            <source>“{file}” and “{other}” do not have the same columns.</source>
            <translation>“{file}”和“{other}”的列不相同。</translation>
        </message>
        <message>
            <source>“{file}” and “{other}” have {count:,} rows in common, which would count twice. Export them without the overlap, or remove one.</source>
            <translation>“{file}”和“{other}”有 {count:,} 行相同，会被重复计算。请重新导出不重叠的数据，或移除其中一个。</translation>
        </message>
        <message>
            <source>“{file}” could not be opened.</source>
            <translation>无法打开“{file}”。</translation>
        </message>
        <message>
            <source>“{file}” could not be read: {reason}.</source>
            <translation>无法读取“{file}”：{reason}。</translation>
        </message>
        <message>
            <source>“{file}” could not be written.</source>
            <translation>无法写入“{file}”。</translation>
        </message>
        <message>
            <source>“{file}” could not be written: {reason}.</source>
            <translation>无法写入“{file}”：{reason}。</translation>
        </message>
        <message>
            <source>“{file}” has a fault: {fault}.</source>
            <translation>“{file}”有错误：{fault}。</translation>
        </message>
        <message>
            <source>“{file}” has been moved or changed since it was added, so it cannot be read again.</source>
            <translation>“{file}”在添加后已被移动或修改，无法重新读取。</translation>
        </message>
        <message>
            <source>“{file}” has no rows of data below row {row}.</source>
            <translation>“{file}”的第 {row} 行以下没有数据。</translation>
        </message>
        <message>
            <source>“{file}” has no text in it.</source>
            <translation>“{file}”中没有文字。</translation>
        </message>
        <message>
            <source>“{file}” has no text in it: its pages seem to be scanned pictures.</source>
            <translation>“{file}”中没有文字：页面似乎是扫描图片。</translation>
        </message>
        <message>
            <source>“{file}” has {count:,} columns, and at most {most:,} can be read.</source>
            <translation>“{file}”有 {count:,} 列，最多只能读取 {most:,} 列。</translation>
        </message>
        <message>
            <source>“{file}” has {count:,} pages, and at most {most:,} can be read.</source>
            <translation>“{file}”有 {count:,} 页，最多只能读取 {most:,} 页。</translation>
        </message>
        <message>
            <source>“{file}” holds more than {most:,} MB, which is the most that can be read.</source>
            <translation>“{file}”的内容超过了 {most:,} MB 的读取上限。</translation>
        </message>
        <message>
            <source>“{file}” is a folder.</source>
            <translation>“{file}”是文件夹。</translation>
        </message>
        <message>
            <source>“{file}” is an archive or another kind of document, not a spreadsheet.</source>
            <translation>“{file}”是压缩包或其他类型的文档，不是电子表格。</translation>
        </message>
        <message>
            <source>“{file}” is an original, which is never overwritten.</source>
            <translation>“{file}”是原始文件，不能覆盖。</translation>
        </message>
        <message>
            <source>“{file}” is cut short or damaged.</source>
            <translation>“{file}”不完整或已损坏。</translation>
        </message>
        <message>
            <source>“{file}” is damaged, or is not the kind of file that its name says.</source>
            <translation>“{file}”已损坏，或实际类型与文件名不符。</translation>
        </message>
        <message>
            <source>“{file}” is empty: it has no rows of data.</source>
            <translation>“{file}”是空的：没有数据行。</translation>
        </message>
        <message>
            <source>“{file}” is missing, damaged or not a backup, so nothing was restored.</source>
            <translation>“{file}”不存在、已损坏或不是备份，因此未恢复任何内容。</translation>
        </message>
        <message>
            <source>“{file}” is named as a workbook, but is not one.</source>
            <translation>“{file}”的扩展名是工作簿，但内容不是。</translation>
        </message>
        <message>
            <source>“{file}” is not a kind of document that can be read.</source>
            <translation>无法读取“{file}”这种类型的文档。</translation>
        </message>
        <message>
            <source>“{file}” is not a kind of file that can be written.</source>
            <translation>无法写入“{file}”这种类型的文件。</translation>
        </message>
        <message>
            <source>“{file}” is not readable text: it is damaged, or was pieced together from files saved in different ways.</source>
            <translation>“{file}”不是可读的文本：它已损坏，或由保存方式不同的文件拼接而成。</translation>
        </message>
        <message>
            <source>“{file}” is protected by a password.</source>
            <translation>“{file}”受密码保护。</translation>
        </message>
        <message>
            <source>“{file}” is {kind}, not a spreadsheet.</source>
            <translation>“{file}”是{kind}，不是电子表格。</translation>
        </message>
        <message>
            <source>“{file}” repeats the rows of “{other}”, so it takes that file's place and nothing counts twice.</source>
            <translation>“{file}”与“{other}”的行重复，因此将取代该文件，不会重复计算。</translation>
        </message>
        <message>
            <source>“{name}” already means something in this data.</source>
            <translation>“{name}”在这份数据中已有其他含义。</translation>
        </message>
        <message>
            <source>“{name}” can only be read.</source>
            <translation>“{name}”只能读取。</translation>
        </message>
        <message>
            <source>“{name}” cannot be read with SQL.</source>
            <translation>“{name}”无法用 SQL 读取。</translation>
        </message>
        <message>
            <source>“{name}” cannot go to that stage from where it is.</source>
            <translation>“{name}”不能从当前阶段进入该阶段。</translation>
        </message>
        <message>
            <source>“{name}” comes with the sample, and cannot be removed.</source>
            <translation>“{name}”是示例自带的，无法移除。</translation>
        </message>
        <message>
            <source>“{name}” could mean several. Which one?</source>
            <translation>“{name}”可能有多种含义，您指的是哪一个？</translation>
        </message>
        <message>
            <source>“{name}” could not be read as text.</source>
            <translation>无法把“{name}”作为文本读取。</translation>
        </message>
        <message>
            <source>“{name}” could not be started: {program} or its folder was not found, or may not be run.</source>
            <translation>无法启动“{name}”：找不到 {program} 或其文件夹，或无权运行。</translation>
        </message>
        <message>
            <source>“{name}” did not answer as an MCP server should.</source>
            <translation>“{name}”的应答不符合 MCP 服务器的规范。</translation>
        </message>
        <message>
            <source>“{name}” did not answer within {count:g} seconds.</source>
            <translation>“{name}”在 {count:g} 秒内没有应答。</translation>
        </message>
        <message>
            <source>“{name}” fits the request as well.</source>
            <translation>“{name}”同样符合此请求。</translation>
        </message>
        <message>
            <source>“{name}” has been changed or removed in its system.</source>
            <translation>“{name}”已在其所在系统中被更改或删除。</translation>
        </message>
        <message>
            <source>“{name}” has more than {count:,} rows, which is too many for SQL.</source>
            <translation>“{name}”超过 {count:,} 行，行数太多，无法使用 SQL。</translation>
        </message>
        <message>
            <source>“{name}” has no date to apply a period to.</source>
            <translation>“{name}”没有日期字段，无法按期间筛选。</translation>
        </message>
        <message>
            <source>“{name}” has no field called “{field}”.</source>
            <translation>“{name}”中没有名为“{field}”的字段。</translation>
        </message>
        <message>
            <source>“{name}” is busy or down.</source>
            <translation>“{name}”繁忙或已停机。</translation>
        </message>
        <message>
            <source>“{name}” is closed, and can no longer be changed.</source>
            <translation>“{name}”已关闭，不能再更改。</translation>
        </message>
        <message>
            <source>“{name}” is neither a file nor a model that Countersign can download.</source>
            <translation>“{name}”既不是文件，也不是 Countersign 可以下载的模型。</translation>
        </message>
        <message>
            <source>“{name}” is not a domain such as example.com.</source>
            <translation>“{name}”不是 example.com 这样的域名。</translation>
        </message>
        <message>
            <source>“{name}” is not an MCP server.</source>
            <translation>“{name}”不是 MCP 服务器。</translation>
        </message>
        <message>
            <source>“{name}” is not encrypted, so nothing was sent.</source>
            <translation>“{name}”未加密，因此未发送任何内容。</translation>
        </message>
        <message>
            <source>“{name}” is not made of several files.</source>
            <translation>“{name}”不是由多个文件合并而成的。</translation>
        </message>
        <message>
            <source>“{name}” is set by your organisation.</source>
            <translation>“{name}”由您的组织设置。</translation>
        </message>
        <message>
            <source>“{name}” lists more than {count:,} tools.</source>
            <translation>“{name}”列出的工具超过 {count:,} 个。</translation>
        </message>
        <message>
            <source>“{name}” only sends messages, and cannot be read.</source>
            <translation>“{name}”只能发送消息，不能读取。</translation>
        </message>
        <message>
            <source>“{name}” stopped before it answered.</source>
            <translation>“{name}”尚未应答就已停止。</translation>
        </message>
        <message>
            <source>“{name}” stopped to ask for more, which Countersign cannot give.</source>
            <translation>“{name}”中途要求提供更多信息，而 Countersign 无法提供。</translation>
        </message>
        <message>
            <source>“{name}” was left out.</source>
            <translation>未包含“{name}”。</translation>
        </message>
        <message>
            <source>“{name}” works.</source>
            <translation>“{name}”可以正常使用。</translation>
        </message>
        <message>
            <source>“{name}”: {fault}</source>
            <translation>“{name}”：{fault}</translation>
        </message>
        <message>
            <source>“{option}” is no option for {choice}.</source>
            <translation>“{option}”不是 {choice} 的可选项。</translation>
        </message>
        <message>
            <source>“{ours}” is taken to be “{theirs}”</source>
            <translation>将“{ours}”视为“{theirs}”</translation>
        </message>
        <message>
            <source>“{quote}” ({document}, {heading})</source>
            <translation>“{quote}”（《{document}》，{heading}）</translation>
        </message>
        <message>
            <source>“{tool}” cannot be read with these conditions.</source>
            <translation>无法按这些条件读取“{tool}”。</translation>
        </message>
        <message>
            <source>“{tool}” counts as a change, and “{name}” can only be read.</source>
            <translation>“{tool}”算作更改，而“{name}”只能读取。</translation>
        </message>
        <message>
            <source>“{tool}” failed.</source>
            <translation>“{tool}”运行失败。</translation>
        </message>
        <message>
            <source>“{tool}” is not supported.</source>
            <translation>不支持“{tool}”。</translation>
        </message>
        <message>
            <source>“{tool}” is not switched on in “{name}”.</source>
            <translation>“{name}”中的“{tool}”未启用。</translation>
        </message>
        <message>
            <source>“{tool}” needs a draft and a signature.</source>
            <translation>“{tool}”需要先生成草稿并签署。</translation>
        </message>
        <message>
            <source>“{tool}” on {source} returned nothing.</source>
            <translation>{source}的“{tool}”没有返回内容。</translation>
        </message>
        <message>
            <source>“{tool}” on {source} returned:</source>
            <translation>{source}的“{tool}”返回：</translation>
        </message>
        <message>
            <source>“{value}” is neither a figure from a result nor a number in the request.</source>
            <translation>“{value}”既不是查询结果中的数值，也不是请求中的数字。</translation>
        </message>
        <message>
            <source>“{value}” is not a choice for {field}.</source>
            <translation>“{value}”不是{field}的可选值。</translation>
        </message>
        <message>
            <source>“{value}” is not a colour.</source>
            <translation>“{value}”不是颜色。</translation>
        </message>
        <message>
            <source>“{value}” is not a mail address.</source>
            <translation>“{value}”不是邮箱地址。</translation>
        </message>
        <message>
            <source>“{value}” is not a name that a file can have.</source>
            <translation>“{value}”不能用作文件名。</translation>
        </message>
        <message>
            <source>“{value}” is not one of the choices.</source>
            <translation>“{value}”不在可选范围内。</translation>
        </message>
        <message>
            <source>“{value}” is not the name of a server.</source>
            <translation>“{value}”不是服务器名称。</translation>
        </message>
        <message>
            <source>“{words}” could mean other dates.</source>
            <translation>“{words}”也可能指其他日期。</translation>
        </message>
        <message>
            <source>“{word}” could also mean {field}.</source>
            <translation>“{word}”也可能指{field}。</translation>
        </message>
        <message>
            <source>“{word}” could mean more than one figure.</source>
            <translation>“{word}”可能指多个指标。</translation>
        </message>
        <message>
            <source>“{word}” is also a value of {field}.</source>
            <translation>“{word}”也是{field}的一个值。</translation>
        </message>
        <message>
            <source>“{word}” is not one of your words.</source>
            <translation>“{word}”不在您的说法中。</translation>
        </message>
        <message>
            <source>↓ Go to the latest</source>
            <translation>↓ 回到最新</translation>
        </message>
    </context>
</TS>
