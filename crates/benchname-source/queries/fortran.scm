[(function) (program) (subroutine)] @function
(function (function_statement name: (_) @function.name)) @function
(subroutine (subroutine_statement name: (_) @function.name)) @function
(parameters (identifier) @parameter)
(interface) @skip

(block_construct) @scope
(do_loop) @loop
[(case_statement) (if_statement)] @branch
(if_statement [(else_clause) (elseif_clause)] @branch.else)
(if_statement (parenthesized_expression) @test)

(variable_declaration declarator: [(identifier) (sized_declarator)] @declare)
(variable_declaration declarator: (init_declarator left: (_) @declare @constant right: (_) @value))
(parameter_assignment . (identifier) @constant . (_) @value)
(_ (statement_label) @hoist @constant . (format_statement) @value)

(assignment_statement left: (_) @assign right: (_) @value)
(write_statement (unit_identifier (identifier) @assign)) @value
(loop_control_expression . (identifier) @change)
(input_item_list (_) @change)
(subroutine_call subroutine: (_) @callee (argument_list (identifier) @lend))

(subroutine_call subroutine: (_) @callee) @call
(call_expression . (identifier) @callee) @call
[(print_statement) (write_statement)] @call
