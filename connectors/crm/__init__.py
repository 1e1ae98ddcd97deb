"""What Salesforce, Dynamics 365 and HubSpot share: tables that the system describes, with choices and look-ups."""
